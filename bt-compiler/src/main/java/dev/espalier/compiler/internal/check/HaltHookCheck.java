package dev.espalier.compiler.internal.check;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import java.util.stream.Stream;

/**
 * Finds an action that sets something going in its start hook, and that the tree can interrupt with
 * nothing to stop it.
 */
final class HaltHookCheck implements Rule {
  @Override
  public Stream<Finding> check(Occurrence at) {
    if (at.kind() != Kind.ACTION) {
      return Stream.empty();
    }
    Leaf action = at.node().detail(Leaf.class);
    Leaf.Hooks hooks = action.hooks();
    if (hooks.onStart().isEmpty()
        || !hooks.onHalt().isEmpty()
        || !hooks.onEnd().isEmpty()
        || action.result().isJob()) {
      return Stream.empty();
    }
    Occurrence interrupter = null;
    for (Occurrence branch = at, above = at.parent();
        above != null;
        branch = above, above = above.parent()) {
      if (above.kind() == Kind.ON_END || above.kind() == Kind.TRY_CATCH_ON_HALT) {
        break;
      } else if (interrupts(above, branch)) {
        interrupter = above;
        break;
      }
    }
    return Stream.ofNullable(interrupter)
        .map(
            by ->
                Problem.MISSING_HALT_HOOK
                    .at(at.node().origin(), action.name(), Rule.mention(by))
                    .relatedTo(action.contract().declared()));
  }

  private static boolean interrupts(Occurrence parent, Occurrence child) {
    boolean hasSiblings = parent.children().size() > 1;
    return switch (parent.kind()) {
      case TIMEOUT -> !parent.node().detail(Detail.Span.class).isZero();
      case REPEAT, RETRY -> parent.node().detail(Detail.Count.class).canDrop();
      case UNTIL, CONTROL, FAIL_ON -> true;
      case REACTIVE_SEQUENCE, REACTIVE_FALLBACK, WHILE_DO_ELSE, DEADLINE -> child.index() > 0;
      // The first child may start again once a later one leads, unless its result is held.
      case PIPELINE_SEQUENCE -> child.index() > 0 || (hasSiblings && !child.node().isLongAction());
      case PRIORITIES ->
          hasSiblings
              && (child.index() > 1 || !parent.node().detail(Detail.Priorities.class).isLatch(0));
      case SWITCH -> hasSiblings;
      case PARALLEL, NONBLOCKING_SEQUENCE, REACTIVE_PARALLEL ->
          hasSiblings
              && (endsOnSuccess(parent)
                  || parent.children().stream()
                      .anyMatch(other -> !other.equals(child) && other.can(FAILURE)));
      default -> false;
    };
  }

  private static boolean endsOnSuccess(Occurrence parallel) {
    return parallel.node().detail() instanceof Detail.Thresholds thresholds
        && thresholds.successes() < parallel.children().size();
  }
}
