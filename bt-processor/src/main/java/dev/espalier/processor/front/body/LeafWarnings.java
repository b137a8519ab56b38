package dev.espalier.processor.front.body;

import dev.espalier.processor.finding.Finding;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.resolve.Workspace;
import java.util.List;
import javax.lang.model.element.ExecutableElement;

/** Warns of a leaf or hook whose body does not suit its role. */
final class LeafWarnings {
  private LeafWarnings() {}

  static List<Finding> ofCondition(Workspace workspace, ExecutableElement condition) {
    return Conduct.of(workspace, condition).stream()
        .map(
            deed ->
                (deed.habit() == Conduct.Habit.STORES
                        ? Problem.CONDITION_SIDE_EFFECT
                        : Problem.CONDITION_TOO_HEAVY)
                    .at(deed.origin(), condition.getSimpleName(), deed.what()))
        .toList();
  }

  /** For an action, a control or a hook. */
  static List<Finding> ofWork(Workspace workspace, ExecutableElement work) {
    return Conduct.of(workspace, work).stream()
        .filter(deed -> deed.habit() == Conduct.Habit.BLOCKS)
        .map(deed -> Problem.ACTION_BLOCKS.at(deed.origin(), work.getSimpleName(), deed.what()))
        .toList();
  }
}
