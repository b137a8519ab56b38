package dev.espalier.compiler;

import dev.espalier.compiler.internal.kind.Kinds;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;

/**
 * What can be asked of a kind of node.
 *
 * @param isTest whether it is a leaf that gives true or false
 * @param isAction whether it starts and runs something, if only a wait or a clean-up
 * @param isEndAction whether that is a clean-up, which starts when its child has ended
 * @param isCustom whether a method of the user's ticks its children
 * @param movesOnAtFailure whether it goes on after a child's failure, as a fallback does
 * @param ranksBranches whether it asks the test of each branch in turn
 */
public record KindInfo(
    boolean isTest,
    boolean isAction,
    boolean isEndAction,
    boolean isCustom,
    boolean isReactive,
    boolean movesOnAtFailure,
    boolean limitsTime,
    boolean readsCase,
    boolean ranksBranches,
    boolean catchesThrows,
    boolean draws) {
  /** By its word in an outline. Nothing is true of a word that names no kind. */
  public static KindInfo of(String word) {
    return Kinds.named(word)
        .map(kind -> of(kind.traits()))
        .orElse(
            new KindInfo(
                false, false, false, false, false, false, false, false, false, false, false));
  }

  static KindInfo of(Traits traits) {
    Role role = traits.role();
    return new KindInfo(
        role == Role.CONDITION || role == Role.DRAW,
        role == Role.ACTION || role == Role.WAIT || role == Role.END_ACTION,
        role == Role.END_ACTION,
        role == Role.CUSTOM,
        traits.isReactive(),
        traits.onward() == Outcome.FAILURE,
        traits.parameters() == Parameters.TIME_LIMIT,
        traits.parameters() == Parameters.CASES,
        traits.parameters() == Parameters.LATCHES,
        traits.parameters() == Parameters.THROWABLE,
        traits.draws());
  }
}
