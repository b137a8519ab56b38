package dev.espalier.testkit.internal.explore;

import dev.espalier.testkit.internal.explore.Run.Change;
import dev.espalier.testkit.internal.explore.Run.Turn;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Takes ticks, changes and waits out of a failing run for as long as it still fails. */
public final class Shrinker {
  private Shrinker() {}

  /** Every candidate is smaller than the run that it came from, so this ends. */
  public static Run shrink(Run failing, Predicate<Run> fails) {
    Run best = failing;
    for (boolean shrunk = true; shrunk; ) {
      Run before = best;
      if (best.seed() != null && fails.test(new Run(null, best.turns()))) {
        best = new Run(null, best.turns());
      }
      for (int i = best.turns().size() - 1; i >= 0; i--) {
        Optional<Run> smaller;
        do {
          smaller = smallerAt(best, i).filter(fails).findFirst();
          best = smaller.orElse(best);
        } while (smaller.isPresent() && i < best.turns().size());
      }
      shrunk = !best.equals(before);
    }
    return best;
  }

  private static Stream<Run> smallerAt(Run run, int index) {
    Turn turn = run.turns().get(index);
    List<Supplier<Run>> candidates = new ArrayList<>();
    candidates.add(() -> replace(run, index, 1, List.of()));
    if (turn.move() == Run.Move.THROW) {
      Turn calm = new Turn(Run.Move.TICK, turn.nanos(), turn.changes(), List.of());
      candidates.add(() -> replace(run, index, 1, List.of(calm)));
    }
    if (index + 1 < run.turns().size() && run.turns().get(index + 1).move() != Run.Move.HALT) {
      candidates.add(
          () -> replace(run, index, 2, List.of(merged(turn, run.turns().get(index + 1)))));
    }
    if (turn.nanos() != 0) {
      candidates.add(() -> replace(run, index, 1, List.of(turn.with(0, turn.changes()))));
    }
    for (Change change : turn.changes()) {
      List<Change> others = turn.changes().stream().filter(other -> !other.equals(change)).toList();
      candidates.add(() -> replace(run, index, 1, List.of(turn.with(turn.nanos(), others))));
      if (change.values().size() > 1) {
        for (Object value : new LinkedHashSet<>(change.values())) {
          List<Change> steady = new ArrayList<>(others);
          steady.add(new Change(change.variable(), List.of(value)));
          candidates.add(() -> replace(run, index, 1, List.of(turn.with(turn.nanos(), steady))));
        }
      }
    }
    return candidates.stream().map(Supplier::get);
  }

  /** The second tick, with whatever came before the first. */
  private static Turn merged(Turn first, Turn second) {
    Map<String, Change> changes = new LinkedHashMap<>();
    Stream.concat(first.changes().stream(), second.changes().stream())
        .forEach(change -> changes.put(change.variable().name(), change));
    long nanos = first.nanos() + second.nanos();
    return second.with(nanos < 0 ? Long.MAX_VALUE : nanos, List.copyOf(changes.values()));
  }

  private static Run replace(Run run, int index, int count, List<Turn> with) {
    List<Turn> turns = new ArrayList<>(run.turns().subList(0, index));
    turns.addAll(with);
    turns.addAll(run.turns().subList(index + count, run.turns().size()));
    return new Run(run.seed(), turns);
  }
}
