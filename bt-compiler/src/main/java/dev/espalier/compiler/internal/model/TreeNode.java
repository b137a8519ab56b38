package dev.espalier.compiler.internal.model;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An immutable node. One value may stand in many places of a tree, so a node can be far larger than
 * the memory it takes.
 */
public final class TreeNode {
  /** The most nodes in a tree, with its subtrees expanded. */
  public static final int MAX_SIZE = 20_000;

  /** The most levels in a tree, with its subtrees expanded. */
  public static final int MAX_DEPTH = 200;

  private final Kind kind;
  private final Detail detail;
  private final @Nullable String label;
  private final List<TreeNode> children;
  private final Origin origin;
  private final long size;
  private final int depth;
  private final boolean holdsAction;
  private final boolean holdsCleanUp;
  private final Set<Outcome> outcomes;
  private final Map<Outcome, Integer> childrenThatCan = new EnumMap<>(Outcome.class);

  public TreeNode(
      Kind kind, Detail detail, @Nullable String label, List<TreeNode> children, Origin origin) {
    this.kind = kind;
    this.detail = detail;
    this.label = label;
    this.children = List.copyOf(children);
    this.origin = origin;
    size = 1 + children.stream().mapToLong(TreeNode::size).sum();
    depth = 1 + children.stream().mapToInt(TreeNode::depth).max().orElse(0);
    holdsAction = acts() || children.stream().anyMatch(TreeNode::holdsAction);
    holdsCleanUp = cleansUp() || children.stream().anyMatch(TreeNode::holdsCleanUp);
    children.forEach(
        child -> child.outcomes.forEach(each -> childrenThatCan.merge(each, 1, Integer::sum)));
    outcomes = Outcomes.of(kind, detail, children);
  }

  /** A node without children or label. */
  public static TreeNode leaf(Kind kind, Detail detail, Origin origin) {
    return new TreeNode(kind, detail, null, List.of(), origin);
  }

  public Kind kind() {
    return kind;
  }

  public Traits traits() {
    return kind.traits();
  }

  public boolean is(Role role) {
    return traits().role() == role;
  }

  public Detail detail() {
    return detail;
  }

  /** The detail that this node's kind is known to have. */
  public <D extends Detail> D detail(Class<D> type) {
    return type.cast(detail);
  }

  public @Nullable String label() {
    return label;
  }

  public List<TreeNode> children() {
    return children;
  }

  public Origin origin() {
    return origin;
  }

  /** The number of nodes when expanded. */
  public long size() {
    return size;
  }

  /** The number of levels. */
  public int depth() {
    return depth;
  }

  /** The user's code that this node itself calls. */
  public Optional<Leaf> leaf() {
    if (detail instanceof Detail.Control control) {
      return Optional.of(control.method());
    }
    return detail instanceof Leaf leaf ? Optional.of(leaf) : Optional.empty();
  }

  /** The user's expressions that this node itself evaluates. */
  public List<Expr> expressions() {
    List<Expr> found = new ArrayList<>();
    detail.rewrite(
        new Rewriter() {
          @Override
          public Leaf leaf(Leaf leaf) {
            found.add(leaf.code());
            return leaf;
          }

          @Override
          public Expr value(Need need, Expr code) {
            found.add(code);
            return code;
          }
        });
    return found;
  }

  /** What the user knows this node by. */
  public String name() {
    return label != null ? label : leaf().map(Leaf::name).orElse(traits().word());
  }

  /** The kind, with the name if there is one: {@code sequence "recharge"}. */
  public String description() {
    return label == null && leaf().isEmpty()
        ? traits().word()
        : traits().word() + " \"" + name() + '"';
  }

  /** Whether this node itself does something, rather than test or steer. */
  public boolean acts() {
    return callsAction() || is(Role.WAIT) || is(Role.CUSTOM);
  }

  public boolean holdsAction() {
    return holdsAction;
  }

  /** Whether a halt of this node itself would call any of the user's code. */
  private boolean cleansUp() {
    return is(Role.END_ACTION)
        || is(Role.HALT_HANDLER)
        || leaf().filter(Leaf::cleansUp).isPresent();
  }

  /** Whether it has anything that a halt would call. */
  public boolean holdsCleanUp() {
    return holdsCleanUp;
  }

  /** Whether it calls an action of the user's, of which contracts can speak. */
  public boolean callsAction() {
    return is(Role.ACTION) || is(Role.END_ACTION);
  }

  /** What this node itself moves. */
  public Uses uses() {
    // A control node has no way to say, and its hooks may move anything.
    return callsAction() || leaf().filter(Leaf::cleansUp).isPresent()
        ? leaf().orElseThrow().contract().uses()
        : Uses.NOTHING;
  }

  public boolean isLongAction() {
    return is(Role.WAIT) || (is(Role.ACTION) && !detail(Leaf.class).result().isInstant());
  }

  /** Every outcome that a tick can have, and perhaps some that it cannot. */
  public Set<Outcome> outcomes() {
    return outcomes;
  }

  public boolean can(Outcome outcome) {
    return outcomes.contains(outcome);
  }

  public int childrenThatCan(Outcome outcome) {
    return childrenThatCan.getOrDefault(outcome, 0);
  }
}
