package dev.espalier.compiler.internal.contract;

import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.witness.Witness;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells a run, one line for each tick. */
final class WitnessText {
  /** A longer tick shows its beginning and its end. */
  private static final int MAX_EVENTS = 60;

  private WitnessText() {}

  /** The remark explains the last event. */
  static String of(Witness witness, @Nullable String remark) {
    List<Witness.Step> steps = witness.steps();
    StringBuilder text = new StringBuilder();
    int tick = 1;
    int first = 0;
    while (first < steps.size()) {
      Witness.Step step = steps.get(first);
      int repeats = 1;
      while (first + repeats < steps.size() - 1 && steps.get(first + repeats).equals(step)) {
        repeats++;
      }
      String heading =
          step.isHalt()
              ? "then"
              : repeats == 1 ? "tick " + tick : "ticks " + tick + " to " + (tick + repeats - 1);
      String later = step.nanos() > 0 ? ", " + duration(step.nanos()) + " later" : "";
      text.append("\n  " + heading + later + ": " + events(step.events()));
      tick += step.isHalt() ? 0 : repeats;
      first += repeats;
    }
    return remark == null ? text.toString() : text + "\n  why: " + remark;
  }

  private static String events(List<String> events) {
    if (events.size() > MAX_EVENTS) {
      return events(events.subList(0, MAX_EVENTS / 2))
          + "; ("
          + (events.size() - MAX_EVENTS)
          + " more); "
          + events(events.subList(events.size() - MAX_EVENTS / 2, events.size()));
    }
    return events.isEmpty() ? "no leaf is called" : String.join("; ", events);
  }

  /** In the largest unit that keeps it whole. */
  static String duration(long nanos) {
    List<String> units = List.of("ns", "us", "ms", "s");
    long amount = nanos;
    int unit = 0;
    while (unit < units.size() - 1 && amount != 0 && amount % 1000 == 0) {
      amount /= 1000;
      unit++;
    }
    return amount + " " + units.get(unit);
  }

  static String mention(Occurrence at) {
    return "the " + at.node().description() + " (" + at.node().origin() + ")";
  }

  static String names(Set<Occurrence> nodes) {
    return nodes.stream().map(at -> at.node().name()).distinct().collect(Collectors.joining(", "));
  }
}
