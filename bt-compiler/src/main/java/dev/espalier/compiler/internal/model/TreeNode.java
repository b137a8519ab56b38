package dev.espalier.compiler.internal.model;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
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
    outcomes = Collections.unmodifiableSet(Outcomes.of(kind, detail, children));
  }

  /** A node without children or label. */
  public static TreeNode leaf(Kind kind, Detail detail, Origin origin) {
    return new TreeNode(kind, detail, null, List.of(), origin);
  }

  public Kind kind() {
    return kind;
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
  public Stream<Expr> expressions() {
    if (detail instanceof Detail.Span span) {
      return Stream.ofNullable(span.amount());
    } else if (detail instanceof Detail.Count count) {
      return Stream.ofNullable(count.amount());
    } else if (detail instanceof Detail.Items items) {
      return Stream.of(Objects.requireNonNullElse(items.list(), items.size()));
    }
    return detail instanceof Detail.Cases cases
        ? Stream.of(cases.subject())
        : leaf().stream().map(Leaf::code);
  }

  /** What the user knows this node by. */
  public String name() {
    return label != null ? label : leaf().map(Leaf::name).orElse(kind.word());
  }

  /** The kind, with the name if there is one: {@code sequence "recharge"}. */
  public String description() {
    return label == null && leaf().isEmpty() ? kind.word() : kind.word() + " \"" + name() + '"';
  }

  /** Whether this node itself does something, rather than test or steer. */
  public boolean acts() {
    return kind == Kind.ACTION || kind == Kind.SLEEP || kind == Kind.ON_END || kind == Kind.CONTROL;
  }

  public boolean holdsAction() {
    return holdsAction;
  }

  /** Whether a halt of this node itself would call any of the user's code. */
  private boolean cleansUp() {
    return kind == Kind.ON_END
        || kind == Kind.ON_HALT
        || kind == Kind.TRY_CATCH_ON_HALT
        || leaf().filter(Leaf::cleansUp).isPresent();
  }

  /** Whether it has anything that a halt would call. */
  public boolean holdsCleanUp() {
    return holdsCleanUp;
  }

  /** Whether it calls an action of the user's, of which contracts can speak. */
  public boolean callsAction() {
    return kind == Kind.ACTION || kind == Kind.ON_END;
  }

  /** What this node itself moves. */
  public Uses uses() {
    // A control node has no way to say, and its hooks may move anything.
    return callsAction() || leaf().filter(Leaf::cleansUp).isPresent()
        ? leaf().orElseThrow().contract().uses()
        : Uses.NOTHING;
  }

  public boolean isLongAction() {
    return kind == Kind.SLEEP || (kind == Kind.ACTION && !detail(Leaf.class).result().isInstant());
  }

  /** Every outcome that a tick can have, and perhaps some that it cannot. */
  public Set<Outcome> outcomes() {
    return outcomes;
  }

  public boolean can(Outcome outcome) {
    return outcomes.contains(outcome);
  }
}
