package dev.espalier.testkit.internal.explore;

import dev.espalier.compiler.Input;
import dev.espalier.testkit.internal.twin.ScriptedRobot;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Stops a run that has been cut down to one which the exploration would never have played. */
public final class Replay extends SteadyAnswers {
  private final ScriptedRobot script;

  private final Function<Input, @Nullable List<Object>> allowed;

  /** The function gives the values that an input is limited to, if it is. */
  public Replay(
      ScriptedRobot script,
      List<@Nullable InputGroup> variables,
      Function<Input, @Nullable List<Object>> allowed) {
    super(variables);
    this.script = script;

    this.allowed = allowed;
  }

  @Override
  public @Nullable Object answer(Input input) {
    Object next = script.peek(input);
    List<Object> values = allowed.apply(input);
    InputGroup variable = variables.get(input.number());
    if (values != null && next != null && !values.contains(next)) {
      throw new ScriptedRobot.Unscripted(next + " is not among " + values);
    } else if (variable != null && next != null && !variable.isAction()) {
      Object before = steady.put(variable.name(), next);
      if (before != null && !before.equals(next)) {
        throw new ScriptedRobot.Unscripted("Nothing has run that could change " + variable.name());
      }
    }
    return null;
  }
}
