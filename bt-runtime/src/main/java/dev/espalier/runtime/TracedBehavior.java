package dev.espalier.runtime;

import java.util.List;

/** A tree that was compiled with {@code traced = true}. Like any tree, it belongs to one thread. */
public interface TracedBehavior extends Behavior {
  /** The tree's nodes. */
  Outline outline();

  /** Has the listener hear all that happens from now on, after those that were added before it. */
  void addListener(TreeListener listener);

  /** Whether the node has started and not ended. This allocates nothing. */
  boolean isRunning(int node);

  /** The names of the actions and sleeps that are running, first to last, in a new list. */
  List<String> runningActions();
}
