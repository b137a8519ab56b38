package dev.espalier.runtime.support;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.NanoClock;
import dev.espalier.runtime.Status;

/**
 * The life cycle that all generated trees share. Each tree has its own {@code tick()}, so that the
 * JIT never sees a call that could go to several trees.
 */
public abstract class CompiledTree implements Behavior {
  /** What a node returns when it gives up because a halt was requested. */
  protected static final @Nullable Status STOPPED = null;

  /** The clock of a tree that was given none, while no other tree ticks it. */
  protected static final NanoClock NO_CLOCK = new Nest.SystemTime();

  // The numbers of encode().
  private static final byte RUNS = 0;
  private static final byte SUCCEEDED = 1;
  private static final byte FAILED = 2;
  private static final byte NO_STATUS = 3;

  /** By those numbers. It also has {@code Status} loaded before the first tick. */
  private static final Status[] STATUSES = {Status.RUNNING, Status.SUCCESS, Status.FAILURE};

  /** More hooks than any tree has. It ends an abort whose own calls keep overflowing the stack. */
  private static final int MAX_THROWS = 1 << 17;

  private static volatile boolean barrier;

  /** Whether a tick or a halt is under way. */
  protected boolean busy;

  /** Whether a leaf or hook has asked for a halt. It is tested before the next leaf. */
  protected boolean haltRequested;

  /** Whether the halt under way follows a throw. */
  protected boolean aborting;

  /** Whether the last node to return no status was skipped, and did not give up. */
  private boolean skipped;

  /** The point at which this tick has left its steady path, or 0. */
  protected short changedAt;

  private byte changedResult;

  /** A number and not a Status, because storing a reference costs a collector's barrier. */
  private byte lastResult = FAILED;

  /** For generated trees only. */
  protected CompiledTree() {}

  /**
   * The JVM makes the object for a literal where that is first used, which must not be in a tick.
   */
  protected static void prepare(String... literals) {}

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

  /** Does the rest of a tick that has left its steady path. */
  protected @Nullable Status resume() {
    throw new AssertionError(changedAt);
  }

  /** Ticks the child with this number, for a {@code @Control} method. */
  protected @Nullable Status tickChild(int child) {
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
      haltRequested = true;
      noteRequest();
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
  protected final Status finish(@Nullable Status result) {
    if (result != Status.RUNNING || haltRequested) {
      return finishChanged(result);
    }
    lastResult = RUNS;
    busy = false;
    return result;
  }

  /** Leaves the steady path of a tick, which {@link #resume} is to finish from this point. */
  protected final @Nullable Status change(int point) {
    changedAt = (short) point;
    return null;
  }

  /** The same where an action has ended with this result, which is passed on to {@link #finish}. */
  protected final @Nullable Status change(int point, @Nullable Status result) {
    changedAt = (short) point;
    return result;
  }

  /** That result. */
  protected final @Nullable Status changedResult() {
    return decode(changedResult);
  }

  /**
   * Keeps the JIT from sharing what the next leaf reads with other calls of that leaf. It would
   * work out what they have in common before the guards that choose among them, for all of them in
   * every tick. Reading a volatile field is all that it takes, so the result means nothing.
   */
  protected static boolean fence() {
    return barrier;
  }

  /** The result of a tick that has left its steady path with this one. */
  final @Nullable Status resumed(@Nullable Status steady) {
    changedResult = (byte) encode(steady);
    Status result = resume();
    changedAt = 0;
    return result;
  }

  private Status finishChanged(@Nullable Status steady) {
    Status result = changedAt == 0 ? steady : resumed(steady);
    if (haltRequested) {
      lastResult = FAILED;
      haltNodes(false);
      return Status.FAILURE;
    }
    busy = false;
    lastResult = result == Status.RUNNING ? RUNS : result == Status.FAILURE ? FAILED : SUCCEEDED;
    return result == null ? Status.SUCCESS : result;
  }

  /** What a node returns when it is skipped. */
  protected final @Nullable Status skip() {
    skipped = true;
    return null;
  }

  /** What stands for {@link #STOPPED} in a tree whose nodes can be skipped. */
  protected final @Nullable Status stop() {
    skipped = false;
    return null;
  }

  /** Whether the node that has just returned this was skipped. */
  protected final boolean isSkip(@Nullable Status result) {
    return result == null && skipped;
  }

  /** Whether the node that has just returned this gave up. */
  protected final boolean isStop(@Nullable Status result) {
    return result == null && !skipped;
  }

  /** A result as a number below 4, for a method that also has other things to report. */
  protected static int encode(@Nullable Status result) {
    return result == Status.RUNNING
        ? RUNS
        : result == Status.SUCCESS ? SUCCEEDED : result == null ? NO_STATUS : FAILED;
  }

  /**
   * The result with such a number. The JIT folds these tests, as it would not a look-up in a table.
   */
  protected static @Nullable Status decode(int code) {
    return code == RUNS
        ? Status.RUNNING
        : code == SUCCEEDED ? Status.SUCCESS : code == FAILED ? Status.FAILURE : null;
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
  protected final Status caught(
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
          return Status.FAILURE;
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

  /** Comes when a leaf or hook requests a halt. */
  void noteRequest() {}

  /** Halts the child of a failOn, which has caught this. */
  void haltAfter(Throwable caught, int child, int node) {
    haltChild(child);
  }

  /** Halts everything after a throw, and gives the exception for the caller. */
  protected final RuntimeException abort(Throwable thrown) {
    // The halt at the end of a tick has already dealt with its own throw.
    return busy ? abort(thrown, false) : Faults.raise(thrown);
  }

  private RuntimeException abort(Throwable thrown, boolean forget) {
    aborting = true;
    lastResult = FAILED;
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
      changedAt = 0;
      aborting = false;
      haltRequested = false;
      busy = false;
    }
  }

  private void stopFromOutside(String call, boolean forget) {
    if (busy) {
      throw reentered(call);
    }
    busy = true;
    if (forget || lastResult == RUNS) {
      lastResult = FAILED;
    }
    haltNodes(forget);
  }

  private void haltNodes(boolean forget) {
    try {
      haltAll();
      if (forget) {
        forget();
      }
    } catch (Throwable thrown) {
      throw abort(thrown, forget);
    }
    haltRequested = false;
    busy = false;
  }
}
