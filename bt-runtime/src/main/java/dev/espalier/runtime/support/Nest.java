package dev.espalier.runtime.support;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.NanoClock;
import dev.espalier.runtime.Status;

/**
 * What a tree lends to the trees that it ticks: its clock, which is read at most once in a tick for
 * all of them, and its request to halt.
 */
public final class Nest implements NanoClock {
  /** Told apart from {@link NanoClock#SYSTEM}, which a tree may have been given on purpose. */
  static final class SystemTime implements NanoClock {
    @Override
    public long nanoTime() {
      return System.nanoTime();
    }
  }

  private NanoClock clock = CompiledTree.NO_CLOCK;
  private boolean isRead;
  private long now;
  private @Nullable Behavior ticking;
  private boolean wasAsked;

  /** The clock that a tree is to read, of its present one and that of the tree that ticks it. */
  public static NanoClock choose(NanoClock present, NanoClock outer) {
    return present == CompiledTree.NO_CLOCK || present instanceof Nest ? outer : present;
  }

  /** Comes at the start of each tick of the outer tree. */
  public void beginTick(NanoClock outer) {
    clock = outer;
    isRead = false;
  }

  @Override
  public long nanoTime() {
    if (!isRead) {
      now = clock.nanoTime();
      isRead = true;
    }
    return now;
  }

  /**
   * Comes before a nested tree's tick. The generated code makes that call itself, so that the JIT
   * sees only one class at it.
   */
  public void enter(Behavior tree) {
    ticking = tree;
    if (tree instanceof CompiledTree) {
      ((CompiledTree) tree).follow(this);
    }
  }

  /**
   * Comes after that tick, and passes on its result. A tree that gave up at our request has not
   * failed, so it counts as running until the halt reaches it.
   */
  public Status leave(Status result) {
    boolean gaveUp = wasAsked && result == Status.FAILURE;
    release();
    return gaveUp ? Status.RUNNING : result;
  }

  /** Halts a nested tree, whose tick may have thrown. */
  public void halt(Behavior tree) {
    release();
    tree.halt();
  }

  /** Passes a request to halt on to the tree whose tick is under way. */
  public void requestHalt() {
    if (ticking != null && !wasAsked) {
      wasAsked = true;
      ticking.requestHalt();
    }
  }

  private void release() {
    if (ticking instanceof CompiledTree) {
      ((CompiledTree) ticking).follow(CompiledTree.NO_CLOCK);
    }
    ticking = null;
    wasAsked = false;
  }
}
