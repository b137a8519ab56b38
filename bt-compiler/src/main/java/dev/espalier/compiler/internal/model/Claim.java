package dev.espalier.compiler.internal.model;

import java.util.BitSet;

/**
 * An action's claim to take over a reactive node: just before it starts, it halts later children.
 *
 * @param branch the child of the reactive node that holds the action
 * @param halted the positions of the children that it halts, of which only those after the branch
 *     count. Claims share these, so they must not be changed.
 * @param alsoInHalts whether the action can also start while the branch is being halted
 */
public record Claim(
    Occurrence action, Occurrence reactive, Occurrence branch, BitSet halted, boolean alsoInHalts) {
  /** The first child that it halts. */
  public Occurrence firstHalted() {
    return reactive.child(halted.nextSetBit(branch.index() + 1));
  }
}
