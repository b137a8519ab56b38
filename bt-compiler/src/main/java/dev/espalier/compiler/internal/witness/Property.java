package dev.espalier.compiler.internal.witness;

import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Occurrence;
import java.util.Set;

/** What a search looks out for. */
public sealed interface Property {
  /** The actions, and onEnd nodes, that the contract is about. */
  Set<Occurrence> actions();

  /**
   * They must not be called, or be left running, unless the guard holds.
   *
   * @param tests the conditions that call the guard
   * @param exemptsHalts whether calls that a halt makes are free
   */
  record Guarded(
      Contract.Guard guard, Set<Occurrence> actions, Set<Occurrence> tests, boolean exemptsHalts)
      implements Property {}

  /** One must not be called while another is running. */
  record Exclusive(Set<Occurrence> actions) implements Property {}
}
