package dev.espalier.testkit.internal.explore;

import dev.espalier.compiler.Term;
import dev.espalier.runtime.Behavior;
import dev.espalier.testkit.internal.twin.InputValues;
import dev.espalier.testkit.internal.twin.ScriptedRobot;
import dev.espalier.testkit.internal.twin.TwinDriver;
import java.util.ArrayList;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run of an exploration, as the calls on a twin that repeat it. */
public record Run(@Nullable Long seed, List<Turn> turns) {
  /** The values that a variable's next calls give. */
  record Change(InputGroup variable, List<Object> values) {}

  /** How a turn drives the tree. */
  public enum Move {
    TICK,
    /** A tick in which a leaf throws what nothing catches. */
    THROW,
    HALT
  }

  /** A throw from a leaf, once this many of its calls have passed. */
  record Fault(String leaf, Class<? extends Throwable> type, int callsBefore) {}

  /** One tick or halt, and what comes before it. */
  record Turn(Move move, long nanos, List<Change> changes, List<Fault> faults) {
    Turn with(long otherNanos, List<Change> otherChanges) {
      return new Turn(move, otherNanos, otherChanges, faults);
    }
  }

  /** What must hold after a tick that returns, and after a halt or a throw. */
  public record Checks(Consumer<TwinDriver> afterTick, Consumer<TwinDriver> afterStop) {
    static final Checks NONE = new Checks(tick -> {}, tick -> {});
  }

  /** Plays the run on a twin, with a check after each turn. */
  public void play(TwinDriver twin, Checks checks) {
    if (seed != null) {
      twin.seed(seed);
    }
    for (Turn turn : turns) {
      twin.script.assign();
      for (Change change : turn.changes) {
        twin.put(change.variable.name(), change.variable.inputs(), change.values);
      }
      for (Fault fault : turn.faults) {
        twin.throwFrom(
            fault.leaf, new ScriptedRobot.Thrown(fault.leaf, fault.type), fault.callsBefore);
      }
      if (turn.nanos > 0) {
        twin.advance(turn.nanos, TimeUnit.NANOSECONDS);
      }
      if (turn.move == Move.HALT) {
        twin.drive(false, Behavior::halt);
      } else if (twin.tickOrThrow() != (turn.move == Move.THROW)) {
        throw new ScriptedRobot.Unscripted("The throws of this run no longer fit it.");
      }
      (turn.move == Move.TICK ? checks.afterTick : checks.afterStop).accept(twin);
    }
  }

  /** The same with other waits before its ticks. */
  Run withWaits(long[] waits) {
    PrimitiveIterator.OfLong next = LongStream.of(waits).iterator();
    return new Run(
        seed,
        turns.stream()
            .map(turn -> turn.move == Move.HALT ? turn : turn.with(next.nextLong(), turn.changes))
            .toList());
  }

  /** The same calls as Java statements. */
  public String java() {
    StringBuilder code = new StringBuilder(seed == null ? "" : "    twin.seed(" + seed + ");\n");
    for (Turn turn : turns) {
      List<String> calls = new ArrayList<>();
      for (Change change : turn.changes) {
        List<String> values = change.values.stream().map(InputValues::java).toList();
        calls.add(
            ".set(%s, %s)".formatted(Term.java(change.variable.name()), String.join(", ", values)));
      }
      for (Fault fault : turn.faults) {
        String type = fault.type.getCanonicalName().replaceFirst("^java\\.lang\\.(?=\\w+$)", "");
        String skipped = fault.callsBefore == 0 ? "" : ", " + fault.callsBefore;
        calls.add(".throwFrom(%s, %s.class%s)".formatted(Term.java(fault.leaf), type, skipped));
      }
      calls.add(
          turn.move == Move.HALT
              ? ".halt()"
              : turn.nanos == 0 ? ".tick()" : ".tickAfter(" + time(turn.nanos) + ")");
      String separator = String.join("", calls).length() > 90 ? "\n        " : "";
      String call = "twin" + String.join(separator, calls);
      boolean fails = turn.move == Move.THROW;
      call = fails ? "assertThrows(RuntimeException.class, () -> " + call + ")" : call;
      code.append("    " + call + ";\n");
    }
    return code.toString();
  }

  private static String time(long nanos) {
    TimeUnit unit =
        Stream.of(TimeUnit.SECONDS, TimeUnit.MILLISECONDS, TimeUnit.MICROSECONDS)
            .filter(coarse -> nanos % coarse.toNanos(1) == 0)
            .findFirst()
            .orElse(TimeUnit.NANOSECONDS);
    long amount = nanos / unit.toNanos(1);
    return amount + (amount > Integer.MAX_VALUE ? "L" : "") + ", TimeUnit." + unit;
  }

  public static IllegalStateException unrepeatable(@Nullable Throwable found) {
    return new IllegalStateException(
        "The same run went differently when it was repeated. The check, and the functions given to"
            + " control(..) and decorator(..), must keep no state from one call to the next.",
        found);
  }
}
