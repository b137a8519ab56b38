package dev.espalier.testkit.internal.explore;

import dev.espalier.compiler.Input;
import dev.espalier.compiler.NodeInfo;
import dev.espalier.runtime.Behavior;
import dev.espalier.testkit.internal.explore.Run.Change;
import dev.espalier.testkit.internal.explore.Run.Move;
import dev.espalier.testkit.internal.explore.Run.Turn;
import dev.espalier.testkit.internal.twin.ScriptedRobot;
import dev.espalier.testkit.internal.twin.TwinDriver;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plays one run of an exploration. An answer is chosen only when the tree or the check asks for it,
 * so combinations that nobody could tell apart are tried once.
 */
public final class RunPlayer extends SteadyAnswers {
  private final TwinDriver twin;

  private final Predicate<Input> mayThrow;
  private Chooser chooser = Chooser.repeating(Map.of());
  private boolean isToThrow;
  private boolean mayCatch;
  private final List<Run.Fault> faults = new ArrayList<>();
  private final IdentityHashMap<Input, Integer> calls = new IdentityHashMap<>();
  private final Set<InputGroup> numbers = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Turn> turns = new ArrayList<>();
  private final Map<String, Change> answers = new LinkedHashMap<>();

  public RunPlayer(
      TwinDriver twin, List<@Nullable InputGroup> variables, Predicate<Input> mayThrow) {
    super(variables);
    this.twin = twin;

    this.mayThrow = mayThrow;
    twin.script.answerFrom(this);
  }

  /**
   * Plays and checks one turn, and tells what it came to be: the choices may have a tick that could
   * throw return after all.
   */
  public Move play(Move move, long nanos, Chooser choices, Run.Checks checks) {
    chooser = choices;
    isToThrow = move == Move.THROW;
    mayCatch = move != Move.HALT;
    Move played = move;
    try {
      if (move == Move.HALT) {
        twin.drive(false, Behavior::halt);
      } else {
        twin.advance(nanos, TimeUnit.NANOSECONDS);
        played = twin.tickOrThrow() ? Move.THROW : Move.TICK;
      }
      (played == Move.TICK ? checks.afterTick() : checks.afterStop()).accept(twin);
      return played;
    } finally {
      turns.add(new Turn(played, nanos, List.copyOf(answers.values()), List.copyOf(faults)));
      answers.clear();
      steady.clear();
      faults.clear();
      calls.clear();
    }
  }

  /** Whether the tree has asked for a count or a time that passes this test. */
  boolean hasAsked(Predicate<InputGroup> test) {
    return numbers.stream().anyMatch(test);
  }

  /** What has been played, up to the tick that failed. */
  public List<Turn> turns() {
    return turns;
  }

  /** A call may throw what any failOn above it catches, and one call in a tick what none does. */
  @Override
  public @Nullable RuntimeException fault(Input input) {
    if (!isToThrow && twin.twinClass.caught.isEmpty()) {
      return null;
    }
    List<Class<? extends Throwable>> types = new ArrayList<>();
    if (!twin.twinClass.caught.isEmpty() && mayCatch) {
      Stream<Integer> above = input.at().ancestors().map(NodeInfo::number);
      above.map(twin.twinClass.caught::get).filter(Objects::nonNull).distinct().forEach(types::add);
    }
    if (isToThrow && !types.contains(Throwable.class)) {
      types.add(Throwable.class);
    }
    String leaf = twin.twinClass.inputNames.nameOf(input);
    // A run can say only one throw for each name in a tick.
    boolean isSpent = faults.stream().anyMatch(fault -> fault.leaf().equals(leaf));
    boolean mayFail = !types.isEmpty() && !isSpent && mayThrow.test(input);
    int pick = mayFail ? chooser.pick(input, types.size() + 1) : 0;
    if (pick == 0) {
      calls.merge(input, 1, Integer::sum);
      return null;
    }
    Class<? extends Throwable> type = types.get(pick - 1);
    int before =
        twin.twinClass.inputNames.find(leaf).stream()
            .mapToInt(other -> calls.getOrDefault(other, 0))
            .sum();
    faults.add(new Run.Fault(leaf, type, before));
    if (type == Throwable.class) {
      // The clean-up that follows is no tick of a failOn.
      isToThrow = false;
      mayCatch = false;
    }
    return new ScriptedRobot.Thrown(leaf, type);
  }

  @Override
  public @Nullable Object answer(Input input) {

    InputGroup variable = variables.get(input.number());
    if (variable == null) {
      return null;
    }
    if (input.sort().isNumber()) {
      numbers.add(variable);
    }
    List<Object> given =
        answers
            .computeIfAbsent(variable.name(), name -> new Change(variable, new ArrayList<>()))
            .values();
    Object value = variable.isAction() ? null : steady.get(variable.name());
    if (value == null) {
      value = variable.values().get(chooser.pick(variable, variable.values().size()));
    }
    steady.put(variable.name(), value);
    given.add(value);
    return value;
  }
}
