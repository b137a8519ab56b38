package dev.espalier.compiler.internal.check;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.TreeMessages;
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
                  at.child(1), TreeMessages.LEADER_ENDS_AT_ONCE, Rule.mention(at.child(0)), "")
              : Stream.empty();
      case BODY ->
          at.node().detail() instanceof Detail.Count count && count.is(0)
              ? unreachable(at.child(0), TreeMessages.NO_ROUNDS, at.traits().word(), "")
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
        Object[] names = {Rule.subject(child), at.traits().word(), Rule.mention(at.child(i + 1))};
        return Stream.of(TreeMessages.NEVER_FALLS_BACK.at(child.node().origin(), names));
      }
      Message reason =
          child.can(RUNNING) ? TreeMessages.AFTER_ENDLESS_STEP : TreeMessages.AFTER_LAST_STEP;
      String verb = child.can(onward.inverted()) ? "succeeds" : "ends";
      return unreachable(at.child(i + 1), reason, Rule.mention(child), verb);
    }
    return Stream.empty();
  }

  private static Stream<Finding> branches(Occurrence at) {
    Occurrence test = at.child(0);
    int branch = !test.can(SUCCESS) ? 1 : !test.can(FAILURE) ? 2 : at.children().size();
    String verb = branch == 1 ? "succeeds" : "fails";
    return branch < at.children().size()
        ? unreachable(at.child(branch), TreeMessages.ONE_WAY_TEST, Rule.mention(test), verb)
        : Stream.empty();
  }

  private static Stream<Finding> unreachable(
      Occurrence child, Message reason, String cause, String verb) {
    Finding finding = reason.at(child.node().origin(), Rule.subject(child), cause, verb);
    return Stream.of(finding.relatedTo(Objects.requireNonNull(child.parent()).node().origin()));
  }
}
