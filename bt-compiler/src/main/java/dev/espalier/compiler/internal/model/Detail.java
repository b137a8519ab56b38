package dev.espalier.compiler.internal.model;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.model.Rewriter.Need;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a node has besides its kind and its children. */
public interface Detail {
  Detail NONE = new None();

  Detail rewrite(Rewriter with);

  /** A detail without any of the user's code. */
  interface Plain extends Detail {
    @Override
    default Detail rewrite(Rewriter with) {
      return this;
    }
  }

  record None() implements Plain {}

  /** The assignments of a script, on a succeed, a fail or an onHalt. */
  record Effects(List<Expr> steps) implements Detail {
    @Override
    public Detail rewrite(Rewriter with) {
      return new Effects(steps.stream().map(step -> with.value(Need.EFFECT, step)).toList());
    }
  }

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

    @Override
    public Detail rewrite(Rewriter with) {
      return amount == null ? this : new Span(nanos, with.value(Need.TIME, amount));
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

    @Override
    public Detail rewrite(Rewriter with) {
      return amount == null
          ? this
          : new Count(limit, with.value(Need.COUNT, amount), reading, roundsPerTick);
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
      implements Plain {
    public Thresholds(int successes, int failures, boolean skipsSucceed) {
      this(successes, failures, skipsSucceed, false);
    }

    /** The failures that end it: its own threshold, or as many as put success out of reach. */
    public int fatalFailures(int children) {
      return Math.min(failures, children - successes + 1);
    }
  }

  /** The chance of success, unless other code gives the answer. */
  record Probability(double value, @Nullable Expr answer) implements Detail {
    @Override
    public Detail rewrite(Rewriter with) {
      return new Probability(value, replaced(with, Need.CHANCE, answer, Expr.literal(value)));
    }
  }

  /** The odds of each child, unless other code gives the position of the chosen one. */
  record Weights(List<Double> weights, @Nullable Expr answer) implements Detail {
    /** Whether all are finite and 0 or more, and some child can be chosen. */
    public boolean areValid() {
      return weights.stream().allMatch(weight -> weight >= 0 && Double.isFinite(weight))
          && !options().isEmpty();
    }

    /** As XML writes them. */
    public String text() {
      return weights.stream()
          .map(weight -> String.valueOf(weight).replaceFirst("\\.0$", ""))
          .collect(Collectors.joining(";"));
    }

    public boolean canDraw(int child) {
      return weights.get(child) > 0;
    }

    /** The positions of the children that can be chosen. */
    public List<Integer> options() {
      return IntStream.range(0, weights.size()).filter(this::canDraw).boxed().toList();
    }

    @Override
    public Detail rewrite(Rewriter with) {
      return new Weights(weights, replaced(with, Need.CHOICE, answer, Expr.literal(0)));
    }
  }

  private static @Nullable Expr replaced(
      Rewriter with, Need need, @Nullable Expr answer, Expr constant) {
    Expr code = with.value(need, answer == null ? constant : answer);
    return code.equals(constant) ? null : code;
  }

  /**
   * The choice of a switch. A child beyond the last test takes every other value.
   *
   * @param tests one for each case, over the value
   */
  record Cases(Binding value, Expr subject, List<Expr> tests) implements Detail {
    /** With a test for each of so many positions. */
    public static Cases byPosition(Binding value, Expr position, int tests) {
      IntFunction<Expr> isAt = i -> Expr.binary(Expr.ref(value), "==", Expr.literal(i));
      return new Cases(value, position, IntStream.range(0, tests).mapToObj(isAt).toList());
    }

    @Override
    public Detail rewrite(Rewriter with) {
      Expr position = with.value(Need.CHOICE, subject);
      return position.equals(subject)
          ? this
          : byPosition(new Binding("branch", TypeName.INT), position, tests.size());
    }
  }

  /**
   * The branches of a priorities node.
   *
   * @param latches for each test, whether its branch carries on without it
   */
  record Priorities(List<Boolean> latches) implements Plain {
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
  record Caught(Expr type, String name) implements Detail {
    @Override
    public Detail rewrite(Rewriter with) {
      return new Caught(with.value(Need.THROWABLE, type), name);
    }
  }

  /**
   * What a forEach walks through.
   *
   * @param list where the items come from; without one they are the indexes
   */
  record Items(Binding item, Expr size, @Nullable Expr list, boolean withMemory) implements Detail {
    @Override
    public Detail rewrite(Rewriter with) {
      Expr source = list != null ? list : size;
      Expr count = with.value(Need.COUNT, source);
      return count.equals(source) ? this : new Items(item, count, null, withMemory);
    }
  }

  /** The method behind a node of the user's own, and the values that the tree passes to it. */
  record Control(Leaf method, Binding handles, boolean oneChild, @Nullable Binding state)
      implements Detail {
    @Override
    public Detail rewrite(Rewriter with) {
      Leaf other = with.leaf(method);
      return new Control(
          other, handles, oneChild, other.code().equals(method.code()) ? state : null);
    }
  }
}
