package dev.espalier.compiler.internal.check;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.TreeMessages;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Role;
import java.util.stream.Stream;

/**
 * Finds an action that sets something going in its start hook, and that the tree can interrupt with
 * nothing to stop it.
 */
final class HaltHookCheck implements Rule {
  @Override
  public Stream<Finding> check(Occurrence at) {
    if (!at.is(Role.ACTION)) {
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

    for (Occurrence branch = at, above = at.parent();
        above != null;
        branch = above, above = above.parent()) {
      if (above.is(Role.END_ACTION) || above.catchesHalts()) {
        break;
      } else if (branch.halting() != Kind.Halting.NEVER) {
        Finding finding =
            TreeMessages.MISSING_HALT_HOOK.at(
                at.node().origin(), action.name(), Rule.mention(above));
        return Stream.of(finding.relatedTo(action.contract().declared()));
      }
    }
    return Stream.empty();
  }
}
