package dev.espalier.runtime;

/**
 * Hears what a traced tree does, as it happens, on the thread that ticks. Nodes are known by their
 * numbers in the {@link Outline}. Every start is followed by exactly one ending: SUCCESS, FAILURE,
 * a skip or a halt.
 *
 * <p>A listener that throws counts as a leaf that threw.
 */
public interface TreeListener {
  /** A tick begins, at this reading of the tree's clock. */
  default void tickBegan(long nanos) {}

  /** An idle node starts. An action does so after its handover and before its hooks. */
  default void started(int node) {}

  /** A tick of a node is over, and so are the hooks that its result called for. */
  default void returned(int node, Status status) {}

  /** A tick of a node is over, and the node was skipped. */
  default void skipped(int node) {}

  /** A node was ended without a result. It comes after the node's children and its own hooks. */
  default void halted(int node) {}

  /** A node's code or hook threw. Halts of all that has started follow. */
  default void threw(int node, Throwable thrown) {}

  /**
   * A node's code or hook threw, and a failOn above it caught that. Halts below the failOn follow.
   */
  default void caught(int node, Throwable thrown) {}

  /** A tick, or a halt between ticks, is over, however it ended. */
  default void settled() {}
}
