package dev.espalier.testkit.internal.explore;

import dev.espalier.compiler.Input;
import dev.espalier.testkit.internal.twin.ScriptedRobot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the rule that, within a tick, an answer changes only after the user's code has acted. */
abstract class SteadyAnswers implements ScriptedRobot.AnswerSource {
  /** By the numbers of their inputs. */
  final List<@Nullable InputGroup> variables;

  /** What each variable gave since the last action, hook, control, script or draw of its own. */
  final Map<String, Object> steady = new HashMap<>();

  SteadyAnswers(List<@Nullable InputGroup> variables) {
    this.variables = variables;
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
}
