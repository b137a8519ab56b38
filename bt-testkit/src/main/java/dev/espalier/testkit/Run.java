package dev.espalier.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run of an exploration, as the calls on a twin that repeat it. */
record Run(@Nullable Long seed, List<Turn> turns) {
  /** The values that a variable's next calls give. */
  record Change(Variable variable, List<Object> values) {}

  /** One tick, and what comes before it. */
  record Turn(long nanos, List<Change> changes) {}

  /** Plays the run on a twin, with a check after each tick. */
  void play(Twin twin, Consumer<Tick> check) {
    if (seed != null) {
      twin.seed(seed);
    }
    for (Turn turn : turns) {
      for (Change change : turn.changes) {
        twin.put(change.variable.name(), change.variable.inputs(), change.values);
      }
      check.accept(
          turn.nanos == 0 ? twin.tick() : twin.tickAfter(turn.nanos, TimeUnit.NANOSECONDS));
    }
  }

  /** The same calls as Java statements. */
  String java() {
    StringBuilder code = new StringBuilder(seed == null ? "" : "    twin.seed(" + seed + ");\n");
    for (Turn turn : turns) {
      List<String> calls = new ArrayList<>();
      for (Change change : turn.changes) {
        calls.add(
            change.values.stream()
                .map(Input::java)
                .collect(
                    Collectors.joining(
                        ", ", ".set(" + Words.quoted(change.variable.name()) + ", ", ")")));
      }
      calls.add(turn.nanos == 0 ? ".tick()" : ".tickAfter(" + time(turn.nanos) + ")");
      String separator = String.join("", calls).length() > 90 ? "\n        " : "";
      code.append("    twin").append(String.join(separator, calls)).append(";\n");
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
}
