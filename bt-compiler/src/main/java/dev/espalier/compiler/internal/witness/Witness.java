package dev.espalier.compiler.internal.witness;

import dev.espalier.compiler.internal.model.Occurrence;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run that breaks a contract at its end.
 *
 * @param isCalled whether the action is called there, rather than left running
 * @param isUnasked whether the guard was not asked, rather than found not to hold
 * @param rival the action that was running, if a resource was used twice
 */
public record Witness(
    List<Step> steps,
    Occurrence action,
    boolean isCalled,
    boolean isUnasked,
    @Nullable Occurrence rival) {

  /**
   * One tick, or one halt from outside.
   *
   * @param nanos the time that has passed since the step before
   */
  public record Step(boolean isHalt, long nanos, List<String> events) {}
}
