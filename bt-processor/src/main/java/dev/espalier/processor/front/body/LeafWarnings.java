package dev.espalier.processor.front.body;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.ThrowTree;
import dev.espalier.processor.finding.Finding;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.resolve.HookFinder;
import dev.espalier.processor.resolve.Members;
import dev.espalier.processor.resolve.Workspace;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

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

  /**
   * For an action that returns a Status. One that overrides another, or has hooks, has no choice of
   * its type.
   */
  static Optional<Finding> neverRuns(
      Workspace workspace, RunningProof proof, HookFinder hooks, ExecutableElement action) {
    TypeElement owner = Members.ownerOf(action);
    boolean isBound =
        owner.getModifiers().contains(Modifier.ABSTRACT)
            || workspace.members().withOverridden(owner.asType(), action).size() > 1
            || hooks.hasHooks(owner, action);
    return Body.of(workspace, action)
        .filter(
            body ->
                !isBound
                    && body.code() instanceof BlockTree block
                    && returns(block)
                    && proof.forWarnings().check(body).isEmpty())
        .map(
            body ->
                Problem.ACTION_NEVER_RUNS.at(workspace.placeOf(action), action.getSimpleName()));
  }

  /** A body that only throws is yet to be written. */
  private static boolean returns(BlockTree body) {
    List<? extends StatementTree> statements = body.getStatements();
    return !(statements.size() == 1 && statements.get(0) instanceof ThrowTree);
  }
}
