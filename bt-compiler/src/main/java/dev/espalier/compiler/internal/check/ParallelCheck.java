package dev.espalier.compiler.internal.check;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.TreeMessages;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Parameters;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds parallels that cannot end as their counts suggest. */
final class ParallelCheck implements Rule {
  @Override
  public Stream<Finding> check(Occurrence at) {
    if (!(at.node().detail() instanceof Detail.Thresholds thresholds)) {
      return Stream.empty();
    } else if (at.traits().parameters() == Parameters.FAILURES) {
      // At least 1 is the way to say "wait for all", whether they can fail or not.
      return thresholds.failures() == 1
          ? Stream.empty()
          : threshold(at, thresholds.failures(), child -> child.can(FAILURE), "fail");
    } else if (thresholds.skipsSucceed()) {
      // Children that run until they are halted are what a plain parallel is often for.
      Predicate<Occurrence> mayPass = child -> !child.node().outcomes().equals(Set.of(FAILURE));
      return threshold(at, thresholds.successes(), mayPass, "succeed");
    } else if (thresholds.successes() == 1 && thresholds.failures() == 1) {
      return race(at);
    }
    return threshold(at, thresholds.successes(), child -> child.can(SUCCESS), "succeed");
  }

  private static Stream<Finding> threshold(
      Occurrence at, int needed, Predicate<Occurrence> counts, String verb) {
    long able = at.children().stream().filter(counts).count();
    if (able >= needed) {
      return Stream.empty();
    }
    String unable =
        Rule.mention(at.children().stream().filter(counts.negate()).findFirst().orElseThrow());
    return Stream.of(
        TreeMessages.THRESHOLD_UNREACHABLE.at(
            at.node().origin(), at.node().description(), needed, verb, able, unable));
  }

  private static Stream<Finding> race(Occurrence at) {
    return at.children().stream()
        .filter(child -> at.node().childrenThatCan(RUNNING) > 0 && !child.node().holdsAction())
        .filter(test -> test.node().outcomes().equals(Set.of(SUCCESS, FAILURE)))
        .map(test -> TreeMessages.CONDITION_IN_RACE.at(test.node().origin(), Rule.subject(test)))
        .map(finding -> finding.relatedTo(at.node().origin()));
  }
}
