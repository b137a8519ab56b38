package dev.espalier.compiler.internal.check;

import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.TreeMessages;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.summary.ResourceFacts;
import dev.espalier.compiler.internal.summary.Summarizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds long work that a reactiveSequence restarts on every tick, halting the work behind it. */
final class RestartCheck implements Rule {
  private final Summarizer<Integer> ticks;

  RestartCheck(TreeModel tree) {
    Set<Occurrence> longActions =
        tree.root().subtree().stream()
            .filter(at -> at.node().isLongAction())
            .collect(Collectors.toSet());
    ticks = new Summarizer<>(new ResourceFacts(longActions), tree.haltFirst(), at -> null);
  }

  @Override
  public Stream<Finding> check(Occurrence at) {
    if (!at.traits().isReactive() || !at.traits().isSequence()) {
      return Stream.empty();
    }
    List<Occurrence> runners = at.children().stream().filter(child -> child.can(RUNNING)).toList();
    List<Finding> findings = new ArrayList<>();
    for (int i = 1; i < runners.size(); i++) {
      Occurrence first = runners.get(i - 1);
      Occurrence next = runners.get(i);
      if (first.can(SUCCESS)
          && next.node().holdsAction()
          && !ResourceFacts.canPassUntouched(ticks.of(first))) {
        Finding finding =
            TreeMessages.RESTARTS_AFTER_SUCCESS.at(
                first.node().origin(), Rule.subject(first), Rule.mention(next));
        findings.add(finding.relatedTo(at.node().origin()));
      }
    }
    return findings.stream();
  }
}
