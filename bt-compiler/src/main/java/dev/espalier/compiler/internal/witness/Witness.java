package dev.espalier.compiler.internal.witness;

import dev.espalier.compiler.internal.model.Occurrence;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run that breaks a contract.
 *
 * @param steps each tick or halt, in words
 * @param rival the action that was running, if a resource was used twice
 */
public record Witness(
    List<Step> steps, Occurrence action, Breach breach, @Nullable Occurrence rival) {

  /** How the contract is broken at the end of the run. */
  public enum Breach {
    CALLED_UNASKED,
    CALLED_AGAINST,
    LEFT_UNASKED,
    LEFT_AGAINST,
    OVERLAP
  }

  /**
   * One tick, or one halt from outside.
   *
   * @param nanos the time that has passed since the step before
   */
  public record Step(boolean isHalt, long nanos, List<String> events) {}
}
