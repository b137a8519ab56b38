package dev.espalier.compiler.internal.summary;

import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;

/** How to combine facts about runs. A value stands for a set of runs. */
public interface Algebra<V> {
  /** No run at all. */
  V never();

  /** The run in which nothing happens. */
  V nothing();

  V or(V one, V other);

  V then(V first, V second);

  /** One call of a node's own leaf, with this outcome. */
  V call(Occurrence at, Outcome outcome, boolean starting);

  /** What a node without a leaf reads from the robot in one tick. */
  default V read(Occurrence at) {
    return nothing();
  }

  /** The hooks of a running leaf that is halted in a tick which does not call it. */
  default V halted(Occurrence at) {
    return nothing();
  }

  /** The runs, which have ended, and any beginning of one. */
  default V cutShort(V runs) {
    return runs;
  }

  /** The runs, once their node has ended and nothing in it runs any more. */
  default V ended(V runs) {
    return runs;
  }

  /** The runs, as part of a halt. */
  default V inHalt(V runs) {
    return runs;
  }

  /** Nothing happens, but what these runs left running still runs. */
  default V lingering(V running) {
    return nothing();
  }

  /**
   * The runs, while what the others left running still runs.
   *
   * @param handsOver whether an action first halts them if they hold its resource
   */
  default V beside(V runs, V running, boolean handsOver) {
    return runs;
  }

  /** Any number of these runs, as far as their order matters; they are counted elsewhere. */
  default V reordered(V runs) {
    return nothing();
  }

  /** Whether runs that a throw or a requested halt cuts short are of interest. */
  default boolean includesAborts() {
    return false;
  }
}
