package dev.espalier.compiler.internal.model;

/**
 * A guard that an action asks itself, because the answer that the tree has got may be out of date,
 * or another object's. If it does not hold, the action fails without a call.
 *
 * @param atStart whether it is asked just before the start
 */
public record Recheck(Contract.Guard guard, boolean atStart, WhileRunning whileRunning) {
  /** When the object that the action has started on is asked before a later call. */
  public enum WhileRunning {
    NEVER,
    /** Only once the path to the receiver leads to another object. */
    IF_MOVED,
    ALWAYS
  }

  /** The same at the start alone, with other code in the place of the condition's. */
  public Recheck standIn(Expr test) {
    Leaf condition = Leaf.inline(guard.name(), test, Leaf.Result.BOOLEAN, false);
    Contract.Owner owner =
        guard.owner() == Contract.Owner.TREE ? guard.owner() : Contract.Owner.ACTION;
    Contract.Guard other = new Contract.Guard(guard.name(), condition, guard.wanted(), owner);
    return new Recheck(other, true, WhileRunning.NEVER);
  }
}
