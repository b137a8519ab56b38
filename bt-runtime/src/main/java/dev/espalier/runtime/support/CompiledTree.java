package dev.espalier.runtime.support;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.NanoClock;
import dev.espalier.runtime.Status;

/**
 * The life cycle that all generated trees share. Each tree has its own {@code tick()}, so that the
 * JIT never sees a call that could go to several trees.
 */
public abstract class CompiledTree implements Behavior {
  /** A node succeeded. */
  protected static final int SUCCESS = 0;

  /** A node failed. */
  protected static final int FAILURE = 1;

  /** A node is running. */
  protected static final int RUNNING = 2;

  /** A node was skipped. */
  protected static final int SKIPPED = 3;

  /** A node gave up because a halt was requested. */
  protected static final int STOPPED = 4;

  /** The bit of {@link #state} that is tested before each leaf. */
  protected static final int HALT_REQUESTED = Integer.MIN_VALUE;

  /** The clock of a tree that was given none, while no other tree ticks it. */
  protected static final NanoClock NO_CLOCK = new Nest.SystemTime();

  /** Indexed by the results above. */
  static final Status[] STATUSES = {
    Status.SUCCESS, Status.FAILURE, Status.RUNNING, Status.SUCCESS, Status.RUNNING
  };

  /** More hooks than any tree has. It ends an abort whose own calls keep overflowing the stack. */
  private static final int MAX_THROWS = 1 << 17;

  /** Whether a tick or a halt is under way. */
  protected boolean busy;

  /** The first bits of the nodes' state, and {@link #HALT_REQUESTED}. */
  protected int state;

  /** Whether the halt under way follows a throw. */
  protected boolean aborting;

  /** A number and not a Status, because storing a reference costs a collector's barrier. */
  private byte lastResult = FAILURE;

  /** For generated trees only. */
  protected CompiledTree() {}

  /**
   * Halts every node. A hook is struck off before it runs, so after a throw the next call carries
   * on behind it.
   */
  protected abstract void haltAll();

  /** Forgets the state that outlasts a halt. */
  protected void forget() {}

  /** Starts the random numbers anew. */
  protected void reseed(long seed) {}

  /** Has a tree that was given no clock read this one. */
  protected void follow(NanoClock outer) {}

  /** Passes a request to halt on to the nested tree that is being ticked. */
  protected void forwardRequest() {}

  /** Ticks the child with this number, for a {@code @Control} method. */
  protected int tickChild(int child) {
    throw new AssertionError(child);
  }

  /** Halts the child with this number, for a {@code @Control} method or a failOn. */
  protected void haltChild(int child) {
    throw new AssertionError(child);
  }

  @Override
  public final Status status() {
    return STATUSES[lastResult];
  }

  @Override
  public final void halt() {
    stopFromOutside("halt()", false);
  }

  @Override
  public final void requestHalt() {
    if (busy) {
      state |= HALT_REQUESTED;
      forwardRequest();
    } else {
      halt();
    }
  }

  @Override
  public final void reset() {
    stopFromOutside("reset()", true);
  }

  @Override
  public final void reset(long seed) {
    try {
      reset();
    } finally {
      reseed(seed);
    }
  }

  /** Ends a tick. */
  protected final Status finish(int result) {
    if (state < 0) {
      return stopOnRequest();
    }
    busy = false;
    lastResult = (byte) result;
    return STATUSES[result];
  }

  /** The exception for a call that a leaf may not make. */
  protected final RuntimeException reentered(String call) {
    return Faults.reentered(getClass(), call);
  }

  /**
   * What a failOn makes of a throw: its child is halted and it fails, or the throw goes on.
   *
   * @param isFromBelow false if a branch outside the node threw, while an action took over from it
   * @param child the number for {@link #haltChild}
   * @param node the failOn's number in the outline
   */
  protected final int caught(
      Throwable thrown, boolean isFromBelow, Class<?> type, int child, int node) {
    Throwable first = Faults.unchecked(getClass(), thrown);
    if (!isFromBelow || !Faults.is(first, type)) {
      throw Faults.raise(first);
    }
    boolean wasAborting = aborting;
    aborting = true;
    try {
      Throwable latest = first;
      for (int attempt = 0; attempt < MAX_THROWS && Faults.is(latest, type); attempt++) {
        try {
          haltAfter(latest, child, node);
          return FAILURE;
        } catch (Throwable later) {
          latest = Faults.unchecked(getClass(), later);
        }
      }
      if (latest != first) {
        latest.addSuppressed(first);
      }
      throw Faults.raise(latest);
    } finally {
      aborting = wasAborting;
    }
  }

  /** Halts the child of a failOn, which has caught this. */
  void haltAfter(Throwable caught, int child, int node) {
    haltChild(child);
  }

  /** Halts everything after a throw, and gives the exception for the caller. */
  protected final RuntimeException abort(Throwable thrown) {
    return abort(thrown, false);
  }

  private RuntimeException abort(Throwable thrown, boolean forget) {
    aborting = true;
    lastResult = FAILURE;
    Throwable first = thrown;
    try {
      first = Faults.unchecked(getClass(), thrown);
    } finally {
      // Even with no memory left to word the exception, the robot has to stop.
      haltDespiteThrows(first, forget);
    }
    return Faults.raise(first);
  }

  private void haltDespiteThrows(Throwable first, boolean forget) {
    try {
      // Unlike a hook, forgetting is not struck off, so it gets one attempt.
      boolean mustForget = forget;
      for (int attempt = 0; attempt < MAX_THROWS; attempt++) {
        try {
          haltAll();
          if (mustForget) {
            mustForget = false;
            forget();
          }
          return;
        } catch (Throwable later) {
          if (later != first) {
            first.addSuppressed(later);
          }
        }
      }
    } finally {
      aborting = false;
      state &= ~HALT_REQUESTED;
      busy = false;
    }
  }

  private Status stopOnRequest() {
    lastResult = FAILURE;
    stop(false);
    return Status.FAILURE;
  }

  private void stopFromOutside(String call, boolean forget) {
    if (busy) {
      throw reentered(call);
    }
    busy = true;
    if (forget || lastResult == RUNNING) {
      lastResult = FAILURE;
    }
    stop(forget);
  }

  private void stop(boolean forget) {
    try {
      haltAll();
      if (forget) {
        forget();
      }
    } catch (Throwable thrown) {
      throw abort(thrown, forget);
    }
    state &= ~HALT_REQUESTED;
    busy = false;
  }
}
