package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.callStatic;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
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
    Kind kind = at.kind();
    if (wanted.isEmpty() || !at.node().holdsAction()) {
      return List.of();
    }
    return switch (kind) {
      case ACTION -> Stream.ofNullable(jobs.get(at)).map(job -> hasEnded(at, job, wanted)).toList();
      case SEQUENCE,
          FALLBACK,
          ASYNC_SEQUENCE,
          ASYNC_FALLBACK,
          SEQUENCE_WITH_MEMORY,
          SEQUENCE_STAR ->
          any(at.children(), child -> inChain(child, at.children(), kind, wanted));
      case REACTIVE_SEQUENCE, REACTIVE_FALLBACK ->
          any(
              at.children(),
              child ->
                  at.children().subList(0, child.index()).stream().allMatch(EndedJobs::isTest)
                          && (child.index() == 0 || wanted.contains(kind.onward().inverted()))
                      ? inChain(child, at.children(), kind, wanted)
                      : List.of());
      case TRY_CATCH, TRY_CATCH_ON_HALT -> tryCatch(at, wanted);
      case IF_THEN_ELSE ->
          any(at.children().subList(1, at.children().size()), child -> endWith(child, wanted));
      case FAIL_ON -> wanted.contains(FAILURE) ? endWith(at.child(0), wanted) : List.of();
      case UNTIL -> wanted.contains(SUCCESS) ? endWith(at.child(1), wanted) : List.of();
      case TIMEOUT,
          DELAY,
          COOLDOWN,
          RATE_LIMIT,
          THROTTLE,
          RATE_CONTROLLER,
          RUN_ONCE,
          ONE_SHOT,
          ON_END,
          ON_HALT,
          DEADLINE,
          INVERT,
          FORCE_SUCCESS,
          FORCE_FAILURE,
          UNTIL_FAILURE ->
          endWith(at.child(0), those(outcome -> wanted.contains(kind.map(outcome))));
      case REPEAT, RETRY, FOR_EACH ->
          endWith(
              at.child(0),
              at.node().detail() instanceof Detail.Count count && count.is(1)
                  ? wanted
                  : those(outcome -> outcome != kind.onward() && wanted.contains(outcome)));
      case RECOVERY ->
          endWith(at.child(0), those(outcome -> outcome == SUCCESS && wanted.contains(outcome)));
      case PARALLEL, PARALLEL_ALL -> wanted.equals(EITHER) ? parallel(at) : List.of();
      default -> List.of();
    };
  }

  /** The outcome on which the chain moves on will do if only tests are left. */
  private List<Expr> inChain(
      Occurrence child, List<Occurrence> chain, Kind kind, Set<Outcome> wanted) {
    List<Occurrence> later = chain.subList(child.index() + 1, chain.size());
    boolean mayMoveOn =
        later.isEmpty()
            || (wanted.equals(EITHER)
                && !kind.yields()
                && later.stream().allMatch(EndedJobs::isTest));
    return endWith(
        child,
        those(outcome -> wanted.contains(outcome) && (mayMoveOn || outcome != kind.onward())));
  }

  private List<Expr> tryCatch(Occurrence at, Set<Outcome> wanted) {
    List<Occurrence> attempt = at.children().subList(0, at.children().size() - 1);
    return any(
        at.children(),
        child ->
            child.equals(at.lastChild())
                ? endWith(child, wanted.contains(FAILURE) ? EITHER : Set.of())
                : inChain(
                    child,
                    attempt,
                    at.kind(),
                    those(outcome -> outcome == SUCCESS && wanted.contains(outcome))));
  }

  /**
   * A race ends with its first result. Any other parallel has to consist of tests and of jobs that
   * are all done.
   */
  private List<Expr> parallel(Occurrence at) {
    Detail.Thresholds needs = at.node().detail(Detail.Thresholds.class);
    if (at.kind() == Kind.PARALLEL && needs.successes() == 1 && needs.failures() == 1) {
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
    return List.of(
        binary(
            joined(someEnded, "||"),
            "&&",
            joined(
                at.children().stream()
                    .filter(jobs::containsKey)
                    .map(child -> ref(Objects.requireNonNull(jobs.get(child))))
                    .map(job -> Expr.not(callStatic(Library.JOBS, "isBusy", job)))
                    .toList(),
                "&&")));
  }

  private static Expr joined(List<Expr> tests, String operator) {
    return tests.stream().reduce((left, right) -> binary(left, operator, right)).orElseThrow();
  }

  private static Expr hasEnded(Occurrence action, Field job, Set<Outcome> wanted) {
    return callStatic(
        Library.JOBS,
        "hasEnded",
        ref(job),
        literal(action.node().detail(Leaf.class).result().decides()),
        literal(wanted.contains(SUCCESS)),
        literal(wanted.contains(FAILURE)));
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
