package dev.espalier.processor.check;

import static dev.espalier.processor.model.Outcome.FAILURE;
import static dev.espalier.processor.model.Outcome.RUNNING;

import dev.espalier.processor.finding.Finding;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.model.Detail;
import dev.espalier.processor.model.Occurrence;
import dev.espalier.processor.model.Origin;
import java.util.stream.Stream;

/** Finds nodes that wait for something that their child never does. */
final class NeedlessDecoratorCheck implements Rule {
  @Override
  public Stream<Finding> check(Occurrence at) {
    Origin origin = at.node().origin();
    return switch (at.kind()) {
      case TIMEOUT ->
          at.child(0).can(RUNNING) || at.node().detail(Detail.Span.class).isZero()
              ? Stream.empty()
              : Stream.of(Problem.TIMEOUT_NEVER_FIRES.at(origin, Rule.mention(at.child(0))));
      case RETRY, RECOVERY ->
          at.child(0).can(FAILURE)
              ? Stream.empty()
              : Stream.of(
                  Problem.CANNOT_FAIL.at(
                      origin,
                      "The " + Rule.mention(at.child(0)),
                      "this " + at.kind().word() + " never tries again",
                      at.kind().word()));
      case TRY_CATCH ->
          at.can(FAILURE)
              ? Stream.empty()
              : Stream.of(
                  Problem.CANNOT_FAIL.at(
                      origin,
                      "What this tryCatch tries",
                      "it never reaches " + Rule.mention(at.lastChild()),
                      "tryCatch"));
      default -> Stream.empty();
    };
  }
}
