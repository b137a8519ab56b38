package dev.espalier.testkit;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * A node halts a running child, and is not just passing on a halt of its own.
 *
 * @param cause in a reactive node, the earlier child that takes over; otherwise the node itself
 */
record Preemption(Occurrence cause, Occurrence victim) {

  /** Those that the children's possible results allow. */
  static List<Preemption> possibleAt(Occurrence parent) {
    if (parent.kind().isReactive()) {
      return takeovers(parent);
    }
    return parent.children().stream()
        .filter(child -> child.can(RUNNING))
        .filter(mayHalt(parent))
        .map(child -> new Preemption(parent, child))
        .toList();
  }

  private static List<Preemption> takeovers(Occurrence reactive) {
    List<Preemption> all = new ArrayList<>();
    List<Occurrence> causes = new ArrayList<>();
    Outcome onward = reactive.kind().onward();
    for (Occurrence child : reactive.children()) {
      if (child.can(RUNNING)) {
        causes.forEach(cause -> all.add(new Preemption(cause, child)));
      }
      if (!child.can(onward) && !child.can(SKIPPED)) {
        break;
      } else if (child.can(RUNNING) || child.can(onward.inverted())) {
        causes.add(child);
      }
    }
    return all;
  }

  private static Predicate<Occurrence> mayHalt(Occurrence parent) {
    int size = parent.children().size();
    List<Occurrence> failing = parent.children().stream().filter(at -> at.can(FAILURE)).toList();
    long succeeding = parent.children().stream().filter(at -> at.can(SUCCESS)).count();
    ToLongFunction<Occurrence> otherFailures =
        child -> failing.size() - (child.can(FAILURE) ? 1L : 0L);
    return child ->
        switch (parent.kind()) {
          case TIMEOUT -> !parent.node().detail(Detail.Span.class).isZero();
          case REPEAT, RETRY -> parent.node().detail(Detail.Count.class).canDrop();
          case UNTIL, DEADLINE ->
              child.index() > 0 && (parent.child(0).can(SUCCESS) || parent.child(0).can(FAILURE));
          case WHILE_DO_ELSE -> child.index() > 0;
          case SWITCH -> size > 1;
          case PRIORITIES ->
              size > 1
                  && (child.index() > 1
                      || !parent.node().detail(Detail.Priorities.class).isLatch(0));
          case REACTIVE_PARALLEL, NONBLOCKING_SEQUENCE -> otherFailures.applyAsLong(child) > 0;
          case PIPELINE_SEQUENCE -> !failing.isEmpty() && failing.get(0).index() < child.index();
          case PARALLEL -> {
            Detail.Thresholds needs = parent.node().detail(Detail.Thresholds.class);
            yield otherFailures.applyAsLong(child) >= needs.fatalFailures(size)
                || succeeding - (child.can(SUCCESS) ? 1 : 0) >= needs.successes();
          }
          default -> false;
        };
  }

  /** Those that happened. A halt is its parent's doing if the parent goes on to a result. */
  static List<Preemption> in(List<TraceEvent> steps) {
    if (steps.stream().noneMatch(step -> step.what() == TraceEvent.What.HALT)) {
      return List.of();
    }
    List<Preemption> happened = new ArrayList<>();
    Map<Occurrence, List<Preemption>> pending = new HashMap<>();
    Map<Occurrence, Occurrence> turn = new HashMap<>();
    for (TraceEvent step : steps) {
      Occurrence at = step.at();
      Occurrence parent = at.parent();
      if (step.what() == TraceEvent.What.START) {
        continue;
      }
      List<Preemption> own = pending.remove(at);
      turn.remove(at);
      if (own != null && step.what().isResult()) {
        happened.addAll(own);
      }
      if (parent == null) {
        continue;
      }
      if (step.what() == TraceEvent.What.HALT) {
        Occurrence cause =
            parent.kind().isReactive() ? turn.getOrDefault(parent, parent.child(0)) : parent;
        pending.computeIfAbsent(parent, key -> new ArrayList<>()).add(new Preemption(cause, at));
      } else if (parent.kind().isReactive()) {
        TraceEvent.What onward =
            parent.kind().onward() == SUCCESS ? TraceEvent.What.SUCCESS : TraceEvent.What.FAILURE;
        boolean passes =
            (step.what() == onward
                    || step.what() == TraceEvent.What.SKIP
                    || (step.what() == TraceEvent.What.REFUSAL
                        && onward == TraceEvent.What.FAILURE))
                && !parent.lastChild().equals(at);
        turn.put(parent, passes ? parent.child(at.index() + 1) : at);
      }
    }
    return happened;
  }
}
