package dev.espalier.processor.semantics;

import static org.junit.jupiter.api.Assertions.fail;

import dev.espalier.processor.oracle.Spec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Holds generated trees to the interpreter, and shrinks a tree that differs. */
final class Comparison {
  private static final int CANDIDATES_PER_BUILD = 24;
  private static final int MAX_BUILDS = 40;
  private static final int MAX_NODES_TO_SHOW_AS_JAVA = 12;

  private record Mismatch(Subject subject, String report) {}

  private final Function<Subject, Stream<Scenario>> scenarios;

  /** Each subject is played in the scenarios that are made for it. */
  Comparison(Function<Subject, Stream<Scenario>> scenarios) {
    this.scenarios = scenarios;
  }

  void assertAgrees(List<Subject> subjects) {
    Optional<Mismatch> found = firstMismatch(subjects);
    if (found.isPresent()) {
      Mismatch smallest = shrink(found.get());
      Subject subject = smallest.subject;
      fail(
          "%s, %s\n%s\nshrunk from %d nodes in %s\n%s"
              .formatted(
                  subject.spec(),
                  subject.order(),
                  smallest.report,
                  found.get().subject.spec().size(),
                  found.get().subject.className(),
                  subject.spec().size() <= MAX_NODES_TO_SHOW_AS_JAVA
                      ? subject.generatedSource()
                      : ""));
    }
  }

  private Optional<Mismatch> firstMismatch(List<Subject> subjects) {
    return subjects.stream().map(this::mismatch).flatMap(Optional::stream).findFirst();
  }

  private Optional<Mismatch> mismatch(Subject subject) {
    Subject.Engine generated = subject.generated();
    return scenarios
        .apply(subject)
        .map(scenario -> difference(subject, generated, scenario))
        .flatMap(Optional::stream)
        .findFirst()
        .map(report -> new Mismatch(subject, report));
  }

  private static Optional<String> difference(
      Subject subject, Subject.Engine generated, Scenario scenario) {
    List<String> expected = scenario.play(subject.interpreted()).lines();
    Scenario.Trace actual;
    try {
      actual = scenario.play(generated);
    } catch (RuntimeException | AssertionError e) {
      return Optional.of(scenario + "\n" + e + " in\n" + String.join("\n", expected));
    }
    for (int step = 0; step < expected.size(); step++) {
      if (!expected.get(step).equals(actual.lines().get(step))) {
        return Optional.of(
            "%s\n%s\nexpected: %s\nactual:   %s"
                .formatted(
                    scenario,
                    String.join("\n", expected.subList(0, step)),
                    expected.get(step),
                    actual.lines().get(step)));
      }
    }
    if (actual.mostCallsInATick() > subject.maxCallsPerTick()) {
      return Optional.of(
          "%s\n%s\n%d calls in a tick, but MAX_LEAF_CALLS_PER_TICK is %d"
              .formatted(
                  scenario,
                  String.join("\n", expected),
                  actual.mostCallsInATick(),
                  subject.maxCallsPerTick()));
    }
    return Optional.empty();
  }

  private Mismatch shrink(Mismatch original) {
    Mismatch smallest = original;
    int passed = 0;
    for (int builds = 0; builds < MAX_BUILDS; builds++) {
      List<Spec> candidates =
          smaller(smallest.subject.spec())
              .sorted(Comparator.comparingInt(Spec::size))
              .distinct()
              .skip(passed)
              .limit(CANDIDATES_PER_BUILD)
              .toList();
      if (candidates.isEmpty()) {
        break;
      }
      Optional<Mismatch> found = firstMismatch(Subject.compile(candidates));
      smallest = found.orElse(smallest);
      passed = found.isPresent() ? 0 : passed + candidates.size();
    }
    return smallest;
  }

  /** The trees in which one node is replaced by a child of its own, or has lost children. */
  private static Stream<Spec> smaller(Spec spec) {
    List<Spec> children = spec.children();
    List<Spec> found = new ArrayList<>(children);
    for (int width = Math.max(children.size() / 2, 1); width > 0; width /= 2) {
      int left = children.size() - width;
      boolean countsFit =
          switch (spec.kind()) {
            case PARALLEL_COUNTS, PARALLEL_ALL -> Collections.max(spec.numbers()) <= left;
            case PRIORITIES -> false;
            default -> true;
          };
      for (int from = 0;
          countsFit && left >= spec.kind().minChildren && from <= left;
          from += width) {
        List<Spec> others = new ArrayList<>(children);
        others.subList(from, from + width).clear();
        found.add(spec.withChildren(others));
      }
    }
    for (int i = 0; i < children.size(); i++) {
      for (Spec child : smaller(children.get(i)).toList()) {
        List<Spec> others = new ArrayList<>(children);
        others.set(i, child);
        found.add(spec.withChildren(others));
      }
    }
    return found.stream();
  }
}
