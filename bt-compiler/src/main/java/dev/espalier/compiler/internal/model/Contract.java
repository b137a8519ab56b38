package dev.espalier.compiler.internal.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a leaf or a tree asks the processor to prove.
 *
 * @param exempt the names of the actions that a tree's guards leave out
 * @param maxMicros the time budget, or {@link #NO_BUDGET}
 * @param declared where the method is written, if its source is at hand
 */
public record Contract(
    List<Guard> guards, List<String> exempt, Uses uses, long maxMicros, @Nullable Origin declared) {
  public static final long NO_BUDGET = -1;
  public static final Contract NONE = budget(NO_BUDGET);

  /** Whose guard it is. */
  public enum Owner {
    TREE,
    ACTION,
    /** The action's, and asked of a receiver that may be another object each time it is read. */
    MOVING_RECEIVER
  }

  /**
   * One name in {@code onlyIf} or {@code unless}.
   *
   * @param wanted what the condition must have given
   */
  public record Guard(String name, Leaf condition, boolean wanted, Owner owner) {
    public Expr call() {
      return condition.code();
    }

    /** As it is written. */
    public String written() {
      return (wanted ? "onlyIf" : "unless") + " = \"" + name + '"';
    }
  }

  public static Contract budget(long maxMicros) {
    return new Contract(List.of(), List.of(), Uses.UNDECLARED, maxMicros, null);
  }

  public Contract with(Uses newUses) {
    return new Contract(guards, exempt, newUses, maxMicros, declared);
  }

  /** Whether a tree's guards hold for this node. */
  public boolean covers(TreeNode node) {
    return node.callsAction() && !exempt.contains(node.detail(Leaf.class).name());
  }
}
