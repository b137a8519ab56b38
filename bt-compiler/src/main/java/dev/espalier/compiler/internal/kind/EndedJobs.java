package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.callStatic;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.not;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Kind.Resume;
import dev.espalier.compiler.internal.model.Kind.Start;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Traits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A job ends between ticks, so a timeout that has run out may find its work already done. This
 * gives the tests for that: whether a tick of a subtree would only collect the results of jobs, and
 * end. No action may be called in that tick, since the time is over.
 *
 * @param jobs the field that holds each action's job while that runs
 */
record EndedJobs(Map<Occurrence, Field> jobs) {
  /** An expression cannot be split over methods, and a method holds 64 KB. */
  private static final int MAX_JOBS_IN_A_TEST = 200;

  private static final Set<Outcome> EITHER = Set.of(SUCCESS, FAILURE);

  /** The tests, of which any one will do. */
  List<Expr> decide(Occurrence at) {
    return jobs.isEmpty() ? List.of() : endWith(at, EITHER);
  }

  private List<Expr> endWith(Occurrence at, Set<Outcome> wanted) {
    Traits traits = at.traits();
    if (wanted.isEmpty() || !at.node().holdsAction()) {
      return List.of();
    }
    boolean resumes = traits.resume() == Resume.RUNNING_CHILD;
    return switch (traits.shape()) {
      case LEAF -> Stream.ofNullable(jobs.get(at)).map(job -> hasEnded(at, job, wanted)).toList();
      case STEPS ->
          any(
              at.children(),
              child ->
                  traits.isOrdered()
                          && (resumes || (traits.isReactive() && isAfterTests(child, at, wanted)))
                      ? inChain(child, at.children(), traits, wanted)
                      : List.of());
      case STEPS_AND_HANDLER -> tryCatch(at, wanted);
      case TEST_AND_BRANCHES ->
          any(
              at.children(),
              child -> resumes && child.index() > 0 ? endWith(child, wanted) : List.of());
      case BRANCHES, TESTS_AND_BRANCHES ->
          any(at.children(), child -> resumes ? endWith(child, wanted) : List.of());
      case TEST_AND_BODY -> wanted.contains(SUCCESS) ? endWith(at.child(1), wanted) : List.of();
      case BODY, BODY_AND_REMEDY, LEADER_AND_PEERS ->
          endWith(
              at.child(0),
              those(
                  outcome -> wanted.contains(traits.map(outcome)) && endsAt(at, outcome, wanted)));
      case PEERS ->
          at.node().detail() instanceof Detail.Thresholds needs && wanted.equals(EITHER)
              ? parallel(at, needs)
              : List.of();
    };
  }

  private static boolean isAfterTests(Occurrence child, Occurrence reactive, Set<Outcome> wanted) {
    return reactive.children().subList(0, child.index()).stream().allMatch(EndedJobs::isTest)
        && (child.index() == 0 || wanted.contains(reactive.traits().onward().inverted()));
  }

  /** Whether a node surely ends as wanted when its first child has this outcome. */
  private static boolean endsAt(Occurrence at, Outcome outcome, Set<Outcome> wanted) {
    if (at.traits().start() == Start.REPEATED) {
      return outcome != at.traits().onward()
          || (at.children().size() == 1
              && at.node().detail() instanceof Detail.Count count
              && count.is(1));
    }
    return wanted.contains(FAILURE) || !(at.node().detail() instanceof Detail.Caught);
  }

  /** The outcome on which the chain moves on will do if only tests are left. */
  private List<Expr> inChain(
      Occurrence child, List<Occurrence> chain, Traits traits, Set<Outcome> wanted) {
    List<Occurrence> later = chain.subList(child.index() + 1, chain.size());
    boolean mayMoveOn =
        later.isEmpty()
            || (wanted.equals(EITHER)
                && !traits.yields()
                && later.stream().allMatch(EndedJobs::isTest));
    return endWith(
        child,
        those(outcome -> wanted.contains(outcome) && (mayMoveOn || outcome != traits.onward())));
  }

  private List<Expr> tryCatch(Occurrence at, Set<Outcome> wanted) {
    List<Occurrence> attempt = at.children().subList(0, at.children().size() - 1);
    Set<Outcome> success = those(outcome -> outcome == SUCCESS && wanted.contains(outcome));
    List<Expr> tests =
        new ArrayList<>(any(attempt, child -> inChain(child, attempt, at.traits(), success)));
    tests.addAll(endWith(at.lastChild(), wanted.contains(FAILURE) ? EITHER : Set.of()));
    return tests;
  }

  /** A race ends with its first result. Other parallels must hold only tests and finished jobs. */
  private List<Expr> parallel(Occurrence at, Detail.Thresholds needs) {
    if (at.traits().parameters() == Parameters.THRESHOLDS
        && needs.successes() == 1
        && needs.failures() == 1) {
      long harmless =
          at.children().stream()
              .takeWhile(child -> jobs.containsKey(child) || !child.node().holdsAction())
              .count();
      return any(
          at.children().stream().limit(harmless + 1).toList(), child -> endWith(child, EITHER));
    } else if (at.children().size() > MAX_JOBS_IN_A_TEST
        || !at.children().stream().allMatch(child -> jobs.containsKey(child) || isTest(child))) {
      return List.of();
    }
    List<Expr> someEnded = any(at.children(), child -> endWith(child, EITHER));
    Stream<Field> all = at.children().stream().map(jobs::get).filter(Objects::nonNull);
    List<Expr> idle = all.map(job -> not(callStatic(Library.JOBS, "isBusy", ref(job)))).toList();
    return List.of(binary(joined(someEnded, "||"), "&&", joined(idle, "&&")));
  }

  private static Expr joined(List<Expr> tests, String operator) {
    return tests.stream().reduce((left, right) -> binary(left, operator, right)).orElseThrow();
  }

  private static Expr hasEnded(Occurrence action, Field job, Set<Outcome> wanted) {
    Expr decides = literal(action.node().detail(Leaf.class).result().decides());
    Expr onSuccess = literal(wanted.contains(SUCCESS));
    Expr onFailure = literal(wanted.contains(FAILURE));
    return callStatic(Library.JOBS, "hasEnded", ref(job), decides, onSuccess, onFailure);
  }

  private static boolean isTest(Occurrence at) {
    return !at.node().holdsAction() && !at.can(RUNNING);
  }

  private static Set<Outcome> those(Predicate<Outcome> test) {
    return EITHER.stream().filter(test).collect(Collectors.toSet());
  }

  private static List<Expr> any(List<Occurrence> children, Function<Occurrence, List<Expr>> test) {
    return children.stream().flatMap(child -> test.apply(child).stream()).toList();
  }
}
