package dev.espalier.compiler.internal.check;

import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.summary.ResourceFacts;
import dev.espalier.compiler.internal.summary.Summarizer;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds work that takes time and that a reactiveSequence starts again on every tick, which halts
 * the work behind it.
 */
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
    return IntStream.range(0, runners.size() - 1)
        .filter(
            i ->
                runners.get(i).can(SUCCESS)
                    && runners.get(i + 1).node().holdsAction()
                    && !ResourceFacts.canPassUntouched(ticks.of(runners.get(i))))
        .mapToObj(
            i ->
                Problem.RESTARTS_EVERY_TICK
                    .at(
                        runners.get(i).node().origin(),
                        Rule.subject(runners.get(i)),
                        "reactiveSequence starts it again on every tick",
                        Rule.mention(runners.get(i + 1)),
                        "to run them one after the other, put both in a nested bt.sequence(). To run the first only when needed, guard it: bt.fallback().condition(isDone).action(work).")
                    .relatedTo(at.node().origin()));
  }
}
