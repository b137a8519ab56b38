package dev.espalier.compiler.internal.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One place of a node in an expanded tree. Occurrences are numbered in the order in which a halt
 * reaches them, children before their parent, so that a subtree is a range of numbers.
 */
public final class Occurrence {
  private final TreeNode node;
  private final @Nullable Occurrence parent;
  private final int index;
  private final int number;
  private final List<Occurrence> children;

  private @Nullable List<Claim> claims;

  private Occurrence(TreeNode node, @Nullable Occurrence parent, int index, int firstNumber) {
    this.node = node;
    this.parent = parent;
    this.index = index;
    List<Occurrence> expanded = new ArrayList<>();
    int next = firstNumber;
    for (TreeNode child : node.children()) {
      expanded.add(new Occurrence(child, this, expanded.size(), next));
      next += (int) child.size();
    }
    number = next;
    children = List.copyOf(expanded);
  }

  /** Expands a tree that is within the limits. */
  public static Occurrence expand(TreeNode root) {
    return new Occurrence(root, null, 0, 0);
  }

  public TreeNode node() {
    return node;
  }

  public Traits traits() {
    return node.traits();
  }

  public boolean is(Role role) {
    return node.is(role);
  }

  /** Whether its parent can halt it. */
  public Kind.Halting halting() {
    return parent == null ? Kind.Halting.NEVER : parent.node.kind().halting(parent, this);
  }

  /** The positions that lead to it from the root, as in {@code /0/2}. */
  public String path() {
    return parent == null ? "" : parent.path() + "/" + index;
  }

  public @Nullable Occurrence parent() {
    return parent;
  }

  /** Its position among its parent's children. */
  public int index() {
    return index;
  }

  /** Its own number, which is the highest in its subtree. */
  public int number() {
    return number;
  }

  /** The lowest number in its subtree. */
  public int firstNumber() {
    return number + 1 - (int) node.size();
  }

  public List<Occurrence> children() {
    return children;
  }

  public Occurrence child(int position) {
    return children.get(position);
  }

  public Occurrence lastChild() {
    return children.get(children.size() - 1);
  }

  public boolean can(Outcome outcome) {
    return node.can(outcome);
  }

  /** Whether the other is this one or lies beneath it. */
  public boolean contains(Occurrence other) {
    return firstNumber() <= other.number && other.number <= number;
  }

  /** This one and all beneath it, in the order of their numbers. */
  public List<Occurrence> subtree() {
    List<Occurrence> all = new ArrayList<>();
    collect(all);
    return all;
  }

  private void collect(List<Occurrence> all) {
    children.forEach(child -> child.collect(all));
    all.add(this);
  }

  /** Whether it is a handler that is also ticked while its parent is halted. */
  public boolean isCatchOfHalts() {
    return parent != null && parent.catchesHalts() && parent.lastChild().equals(this);
  }

  public boolean catchesHalts() {
    return is(Role.HALT_HANDLER) && traits().shape() == Kind.Shape.STEPS_AND_HANDLER;
  }

  /** The subtree with the user's code in each node replaced. What stays the same stays shared. */
  public TreeNode rewrite(Function<Occurrence, Rewriter> rewriters) {
    Detail detail = node.detail().rewrite(rewriters.apply(this));
    List<TreeNode> mapped = children.stream().map(child -> child.rewrite(rewriters)).toList();
    return detail.equals(node.detail()) && mapped.equals(node.children())
        ? node
        : new TreeNode(node.kind(), detail, node.label(), mapped, node.origin());
  }

  /** For a root: all claims in its tree. Those of one action come together, innermost first. */
  public List<Claim> claims() {
    if (claims == null) {
      claims = Claims.in(this);
    }
    return claims;
  }

  /** Its parent, and so on up to the root. */
  public Stream<Occurrence> ancestors() {
    return Stream.iterate(parent, Objects::nonNull, Occurrence::parent);
  }
}
