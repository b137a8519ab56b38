package dev.espalier.compiler.internal.check;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.TreeMessages;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Kind.Shape;
import dev.espalier.compiler.internal.model.Kind.Start;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Traits;
import java.util.stream.Stream;

/** Finds nodes that wait for something that their child never does. */
final class NeedlessDecoratorCheck implements Rule {

  @Override
  public Stream<Finding> check(Occurrence at) {
    Origin origin = at.node().origin();
    Traits traits = at.traits();
    String word = traits.word();
    if (traits.parameters() == Parameters.TIME_LIMIT
        && !at.child(0).can(RUNNING)
        && at.child(0).halting() != Kind.Halting.NEVER) {
      return Stream.of(TreeMessages.TIMEOUT_NEVER_FIRES.at(origin, Rule.mention(at.child(0))));
    } else if (traits.start() == Start.REPEATED
        && traits.onward() == FAILURE
        && !at.child(0).can(FAILURE)) {
      return Stream.of(TreeMessages.NEVER_RETRIES.at(origin, Rule.mention(at.child(0)), word));
    } else if (traits.shape() == Shape.STEPS_AND_HANDLER
        && !at.catchesHalts()
        && !at.can(FAILURE)) {
      return Stream.of(TreeMessages.NEVER_CATCHES.at(origin, word, Rule.mention(at.lastChild())));
    }
    return Stream.empty();
  }
}
