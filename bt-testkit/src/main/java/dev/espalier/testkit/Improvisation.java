package dev.espalier.testkit;

import dev.espalier.testkit.Run.Change;
import dev.espalier.testkit.Run.Turn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Plays one run of an exploration. An answer is chosen only when the tree or the check asks for it,
 * so combinations that nobody could tell apart are tried once.
 */
final class Improvisation implements Script.Improviser {
  private final List<@Nullable Variable> variables;
  private final List<Long> waits;
  private final Chooser chooser;
  private final List<Turn> turns = new ArrayList<>();
  private final Map<String, Change> answers = new LinkedHashMap<>();

  /**
   * What has been read since the last action or script, which are all that can change it within a
   * tick.
   */
  private final Set<String> steady = new HashSet<>();

  /** The variables are listed by the numbers of their inputs. */
  Improvisation(List<@Nullable Variable> variables, List<Long> waits, Chooser chooser) {
    this.variables = variables;
    this.waits = waits;
    this.chooser = chooser;
  }

  /** Repeats what has been checked before, and then makes up more ticks. */
  void play(Twin twin, Run known, int ticks, Consumer<Tick> check) {
    known.play(twin, tick -> {});
    turns.addAll(known.turns());
    twin.script.improvise(this);
    for (int i = 0; i < ticks; i++) {
      long nanos =
          twin.hasBegun() && waits.size() > 1 ? waits.get(chooser.pick(waits, waits.size())) : 0;
      try {
        check.accept(nanos == 0 ? twin.tick() : twin.tickAfter(nanos, TimeUnit.NANOSECONDS));
      } finally {
        turns.add(new Turn(nanos, List.copyOf(answers.values())));
        answers.clear();
        steady.clear();
      }
    }
  }

  /** What has been played, up to the tick that failed. */
  List<Turn> turns() {
    return turns;
  }

  @Override
  public void assigned() {
    steady.clear();
  }

  @Override
  public @Nullable Object answer(Input input) {
    if (input.sort().isAction()) {
      steady.clear();
    }
    Variable variable = variables.get(input.number());
    if (variable == null) {
      return null;
    }
    List<Object> given =
        answers
            .computeIfAbsent(variable.name(), name -> new Change(variable, new ArrayList<>()))
            .values();
    boolean mayChange = variable.isAction() || steady.add(variable.name());
    given.add(
        mayChange
            ? variable.values().get(chooser.pick(variable, variable.values().size()))
            : given.get(given.size() - 1));
    return given.get(given.size() - 1);
  }
}
