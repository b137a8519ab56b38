package dev.espalier.compiler.internal.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a node has besides its kind and its children. */
public sealed interface Detail
    permits Leaf,
        Detail.None,
        Detail.Span,
        Detail.Count,
        Detail.Thresholds,
        Detail.Probability,
        Detail.Cases,
        Detail.Priorities,
        Detail.Caught,
        Detail.Items,
        Detail.Effects,
        Detail.Source,
        Detail.Control {
  Detail NONE = new None();

  record None() implements Detail {}

  /** The assignments of a script, on a succeed, a fail or an onHalt. */
  record Effects(List<Expr> steps) implements Detail {}

  /**
   * Marks a sequence around a subtree from another front end, and tells an export how that is
   * written.
   */
  non-sealed interface Source extends Detail {}

  /**
   * A length of time.
   *
   * @param nanos the length, or that of one unit if the amount is read from the robot
   */
  record Span(long nanos, @Nullable Expr amount) implements Detail {
    /** A constant length; one above zero stays so, since a timeout of zero is no limit. */
    public static Span ofNanos(double nanos) {
      return new Span(Math.max(nanos > 0 ? 1 : 0, Math.round(nanos)), null);
    }

    public boolean isZero() {
      return amount == null && nanos == 0;
    }
  }

  /**
   * A limit on rounds or retries, unless the amount is read from the robot.
   *
   * @param roundsPerTick how many rounds may begin and end in one tick before the node yields
   */
  record Count(int limit, @Nullable Expr amount, Reading reading, int roundsPerTick)
      implements Detail {
    public static final int FOREVER = -1;

    /** When the amount is read. One that is read more than once may be {@link #FOREVER}. */
    public enum Reading {
      AT_START,
      EACH_TICK,
      /** On each tick, and again after each round. */
      EACH_ROUND
    }

    /** A loop that yields after each round. */
    public Count(int limit, @Nullable Expr amount) {
      this(limit, amount, Reading.AT_START, 1);
    }

    /** One that never yields. */
    public static Count atOnce(int limit) {
      return new Count(limit, null, Reading.AT_START, limit);
    }

    public Count withAmount(Expr newAmount) {
      return new Count(limit, newAmount, reading, roundsPerTick);
    }

    public boolean is(int constant) {
      return amount == null && limit == constant;
    }

    /** Whether there can be more rounds than one tick takes. */
    public boolean yields() {
      return amount != null || limit == FOREVER || limit > roundsPerTick;
    }

    /** The most rounds that begin and end in one tick. */
    public int mostAtOnce() {
      return yields() ? roundsPerTick : limit;
    }

    /** Whether the limit can drop while the child runs, which halts that. */
    public boolean canDrop() {
      return reading != Reading.AT_START;
    }
  }

  /**
   * How many children decide a parallel.
   *
   * @param recounts whether each tick counts anew, and comes to an earlier result only in that
   *     child's turn, as BehaviorTree.CPP 3 does
   */
  record Thresholds(int successes, int failures, boolean skipsSucceed, boolean recounts)
      implements Detail {
    public Thresholds(int successes, int failures, boolean skipsSucceed) {
      this(successes, failures, skipsSucceed, false);
    }

    /** The failures that end it: its own threshold, or as many as put success out of reach. */
    public int fatalFailures(int children) {
      return Math.min(failures, children - successes + 1);
    }
  }

  record Probability(double value) implements Detail {}

  /**
   * The choice of a switch. A child beyond the last test takes every other value.
   *
   * @param tests one for each case, over the value
   */
  record Cases(Binding value, Expr subject, List<Expr> tests) implements Detail {}

  /**
   * The branches of a priorities node.
   *
   * @param latches for each test, whether its branch carries on without it
   */
  record Priorities(List<Boolean> latches) implements Detail {
    /** Whether the child at this position is a test, and the next one its branch. */
    public boolean isTest(int child) {
      return child % 2 == 0 && child / 2 < latches.size();
    }

    /** Whether the child at this position is a latch's test or branch. */
    public boolean isLatch(int child) {
      return child / 2 < latches.size() && latches.get(child / 2);
    }
  }

  /**
   * The throws that a failOn makes a failure.
   *
   * @param type an expression for their class
   * @param name the binary name of that class
   */
  record Caught(Expr type, String name) implements Detail {}

  /**
   * What a forEach walks through.
   *
   * @param list where the items come from; without one they are the indexes
   */
  record Items(Binding item, Expr size, @Nullable Expr list, boolean withMemory)
      implements Detail {}

  /** The method behind a node of the user's own, and the values that the tree passes to it. */
  record Control(Leaf method, Binding handles, boolean oneChild, @Nullable Binding state)
      implements Detail {}
}
