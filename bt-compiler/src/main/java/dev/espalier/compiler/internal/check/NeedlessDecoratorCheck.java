package dev.espalier.compiler.internal.check;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Origin;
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
