package dev.espalier.compiler.internal.check;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds the first child of a node that no tick can reach. */
final class UnreachableChildCheck implements Rule {
  @Override
  public Stream<Finding> check(Occurrence at) {
    return switch (at.traits().shape()) {
      case STEPS -> chain(at, at.traits().isOrdered() ? at.children().size() : 0);
      case STEPS_AND_HANDLER -> chain(at, at.children().size() - 1);
      case TEST_AND_BRANCHES -> branches(at);
      case LEADER_AND_PEERS ->
          at.children().size() > 1 && !at.child(0).can(RUNNING)
              ? unreachable(
                  at.child(1),
                  Rule.mention(at.child(0)) + " ends the deadline at once",
                  "put the child that takes time first.")
              : Stream.empty();
      case BODY ->
          at.node().detail() instanceof Detail.Count count && count.is(0)
              ? unreachable(
                  at.child(0),
                  "the count of its " + at.traits().word() + " is 0",
                  "raise the count, or remove the node.")
              : Stream.empty();
      case LEAF, TEST_AND_BODY, BODY_AND_REMEDY, BRANCHES, TESTS_AND_BRANCHES, PEERS ->
          Stream.empty();
    };
  }

  private static Stream<Finding> chain(Occurrence at, int length) {
    Outcome onward = at.traits().onward();
    for (int i = 0; i < length - 1; i++) {
      Occurrence child = at.child(i);
      if (child.can(onward) || child.can(SKIPPED)) {
        continue;
      }
      if (onward == FAILURE && child.can(SUCCESS)) {
        return Stream.of(
            Problem.CANNOT_FAIL.at(
                child.node().origin(),
                Rule.subject(child),
                "its " + at.traits().word() + " never reaches " + Rule.mention(at.child(i + 1)),
                "later children"));
      }
      boolean ends = child.can(onward.inverted());
      return unreachable(
          at.child(i + 1),
          Rule.mention(child) + (!ends ? " never ends" : " never succeeds"),
          child.can(RUNNING)
              ? "end that child with until(..) or timeout(..), or run the two together."
              : "remove one of the two, or change their order.");
    }
    return Stream.empty();
  }

  private static Stream<Finding> branches(Occurrence at) {
    Occurrence test = at.child(0);
    int branch = !test.can(SUCCESS) ? 1 : !test.can(FAILURE) ? 2 : at.children().size();
    return branch < at.children().size()
        ? unreachable(
            at.child(branch),
            "its test, "
                + Rule.mention(test)
                + (branch == 1 ? ", never succeeds" : ", never fails"),
            "use a test that can go both ways.")
        : Stream.empty();
  }

  private static Stream<Finding> unreachable(Occurrence child, String reason, String fix) {
    return Stream.of(
        Problem.UNREACHABLE_CHILD
            .at(child.node().origin(), Rule.subject(child), reason, fix)
            .relatedTo(Objects.requireNonNull(child.parent()).node().origin()));
  }
}
