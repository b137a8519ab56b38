package dev.espalier.testkit.internal.explore;

import dev.espalier.compiler.Input;
import dev.espalier.testkit.internal.twin.ScriptedRobot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Stops a run that has been cut down to one which the exploration would never have played. */
public final class Replay implements ScriptedRobot.AnswerSource {
  private final ScriptedRobot script;
  private final List<@Nullable InputGroup> variables;
  private final Function<Input, @Nullable List<Object>> allowed;

  /** What has been read since anything last ran that could change it. */
  private final Map<String, Object> steady = new HashMap<>();

  /** The function gives the values that an input is limited to, if it is. */
  public Replay(
      ScriptedRobot script,
      List<@Nullable InputGroup> variables,
      Function<Input, @Nullable List<Object>> allowed) {
    this.script = script;
    this.variables = variables;
    this.allowed = allowed;
  }

  @Override
  public void changed() {
    steady.clear();
  }

  @Override
  public void redraw(Input input) {
    Optional.ofNullable(variables.get(input.number()))
        .map(InputGroup::name)
        .ifPresent(steady::remove);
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
