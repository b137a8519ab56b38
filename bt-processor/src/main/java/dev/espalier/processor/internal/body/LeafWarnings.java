package dev.espalier.processor.internal.body;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.List;
import javax.lang.model.element.ExecutableElement;

/** Warns of a leaf or hook whose body does not suit its role. */
final class LeafWarnings {
  private LeafWarnings() {}

  static List<Finding> ofCondition(Workspace workspace, ExecutableElement condition) {
    return SideEffects.of(workspace, condition).stream()
        .map(
            deed ->
                (deed.habit() == SideEffects.Habit.STORES
                        ? Problem.CONDITION_SIDE_EFFECT
                        : Problem.CONDITION_TOO_HEAVY)
                    .at(deed.origin(), condition.getSimpleName(), deed.what()))
        .toList();
  }

  /** For an action, a control or a hook. */
  static List<Finding> ofWork(Workspace workspace, ExecutableElement work) {
    return SideEffects.of(workspace, work).stream()
        .filter(deed -> deed.habit() == SideEffects.Habit.BLOCKS)
        .map(deed -> Problem.ACTION_BLOCKS.at(deed.origin(), work.getSimpleName(), deed.what()))
        .toList();
  }
}
