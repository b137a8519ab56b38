package dev.espalier.compiler.internal.model;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Works out what a node can return from what its children can. It may err towards too much, never
 * too little.
 */
final class Outcomes {
  private final Set<Outcome> found = EnumSet.noneOf(Outcome.class);
  private final Kind kind;
  private final Detail detail;
  private final List<TreeNode> children;

  private Outcomes(Kind kind, Detail detail, List<TreeNode> children) {
    this.kind = kind;
    this.detail = detail;
    this.children = children;
  }

  static Set<Outcome> of(Kind kind, Detail detail, List<TreeNode> children) {
    return new Outcomes(kind, detail, children).find().found;
  }

  private Outcomes find() {
    return switch (kind) {
      case CONDITION -> add(SUCCESS).add(FAILURE);
      case ACTION ->
          action(((Leaf) detail).result()).addIf(!((Leaf) detail).rechecks().isEmpty(), FAILURE);
      case CONTROL -> action(Leaf.Result.STATUS);
      case SUCCEED -> add(SUCCESS);
      case FAIL -> add(FAILURE);
      case SKIP -> add(SKIPPED);
      case SLEEP -> add(SUCCESS).addIf(!span().isZero(), RUNNING);
      case CHANCE -> chance(((Detail.Probability) detail).value());
      case SEQUENCE,
          FALLBACK,
          ASYNC_SEQUENCE,
          ASYNC_FALLBACK,
          SEQUENCE_WITH_MEMORY,
          SEQUENCE_STAR,
          REACTIVE_SEQUENCE,
          REACTIVE_FALLBACK ->
          chain(children);
      case RANDOM_SEQUENCE, RANDOM_FALLBACK, ROUND_ROBIN, NONBLOCKING_SEQUENCE, REACTIVE_PARALLEL ->
          anyOrder();
      case PIPELINE_SEQUENCE ->
          anyOrder().addIf(any(RUNNING) && count(SUCCESS, SKIPPED) > 0, SUCCESS);
      case ROUND_ROBIN_NO_WRAP -> anyOrder().add(FAILURE);
      case RECOVERY -> recovery();
      case TRY_CATCH, TRY_CATCH_ON_HALT -> tryCatch();
      case IF_THEN_ELSE, WHILE_DO_ELSE -> branches();
      case SWITCH -> addAll(children);
      case PRIORITIES -> priorities((Detail.Priorities) detail);
      case FAIL_ON -> child().add(FAILURE);
      case PARALLEL -> parallel((Detail.Thresholds) detail);
      case PARALLEL_ALL -> parallelAll(((Detail.Thresholds) detail).failures());
      case DEADLINE,
          ON_END,
          ON_HALT,
          ONE_SHOT,
          INVERT,
          FORCE_SUCCESS,
          FORCE_FAILURE,
          UNTIL_FAILURE,
          WAIT_UNTIL ->
          child();
      case REPEAT, RETRY -> loop((Detail.Count) detail);
      case FOR_EACH ->
          add(SUCCESS)
              .addIf(any(FAILURE), FAILURE)
              .addIf(count(SUCCESS, SKIPPED, RUNNING) > 0, RUNNING);
      case TIMEOUT ->
          child().addIf(span().amount() != null || (!span().isZero() && any(RUNNING)), FAILURE);
      case DELAY -> child().addIf(!span().isZero(), RUNNING);
      case COOLDOWN -> child().addIf(any(SUCCESS), FAILURE);
      case RATE_LIMIT, RATE_CONTROLLER -> child().add(RUNNING);
      case THROTTLE -> child().addIf(any(SKIPPED), RUNNING);
      case RUN_ONCE -> child().addIf(any(SUCCESS) || any(FAILURE), SKIPPED);
      case UNTIL -> add(SUCCESS).addAll(children.subList(1, 2));
    };
  }

  private Outcomes action(Leaf.Result result) {
    return add(SUCCESS)
        .addIf(result != Leaf.Result.NOTHING, FAILURE)
        .addIf(!result.isInstant(), RUNNING);
  }

  private Outcomes chance(double probability) {
    return addIf(probability > 0, SUCCESS).addIf(probability < 1, FAILURE);
  }

  private Outcomes child() {
    children.get(0).outcomes().forEach(outcome -> add(kind.map(outcome)));
    return this;
  }

  private Outcomes chain(List<TreeNode> steps) {
    Outcome onward = kind.onward();
    for (int i = 0; i < steps.size(); i++) {
      TreeNode step = steps.get(i);
      addIf(step.can(onward.inverted()), onward.inverted());
      addIf(
          step.can(RUNNING) || (kind.yields() && step.can(onward) && i < steps.size() - 1),
          RUNNING);
      if (!step.can(onward) && !step.can(SKIPPED)) {
        return this;
      }
    }
    return addIf(kind.remembers() || steps.stream().anyMatch(step -> step.can(onward)), onward)
        .addIf(steps.stream().allMatch(step -> step.can(SKIPPED)), SKIPPED);
  }

  private Outcomes anyOrder() {
    Outcome onward = kind.onward();
    return addIf(any(onward.inverted()), onward.inverted())
        .addIf(any(RUNNING), RUNNING)
        .addIf(any(onward) && count(onward, SKIPPED) == children.size(), onward)
        .addIf(all(SKIPPED), SKIPPED);
  }

  private Outcomes recovery() {
    TreeNode main = children.get(0);
    Detail.Count retries = (Detail.Count) detail;
    boolean recovers = main.can(FAILURE) && !retries.is(0);
    boolean yields = retries.yields() && children.get(1).can(SUCCESS);
    return child().addIf(recovers && (any(RUNNING) || yields), RUNNING);
  }

  private Outcomes tryCatch() {
    int last = children.size() - 1;
    chain(children.subList(0, last));
    return addIf(found.contains(FAILURE) && children.get(last).can(RUNNING), RUNNING);
  }

  private Outcomes branches() {
    TreeNode test = children.get(0);
    addIf(test.can(RUNNING), RUNNING).addIf(test.can(SKIPPED), SKIPPED);
    if (test.can(SUCCESS)) {
      addAll(children.subList(1, 2));
    }
    return test.can(FAILURE)
        ? addAll(children.subList(2, children.size())).addIf(children.size() == 2, FAILURE)
        : this;
  }

  private Outcomes priorities(Detail.Priorities branches) {
    for (int child = 0; child < children.size(); child++) {
      if (!branches.isTest(child)) {
        found.addAll(children.get(child).outcomes());
      }
    }
    return addIf(children.size() % 2 == 0, FAILURE);
  }

  private Outcomes parallel(Detail.Thresholds thresholds) {
    long successes = thresholds.skipsSucceed() ? count(SUCCESS, SKIPPED) : count(SUCCESS);
    boolean allMustPass = thresholds.skipsSucceed() && thresholds.successes() == children.size();
    return addIf(successes >= thresholds.successes(), SUCCESS)
        .addIf(
            count(FAILURE) >= thresholds.fatalFailures(children.size())
                || (any(SKIPPED) && !allMustPass),
            FAILURE)
        .addIf(any(RUNNING), RUNNING)
        .addIf(all(SKIPPED) && !thresholds.skipsSucceed(), SKIPPED);
  }

  private Outcomes parallelAll(int failures) {
    return addIf(children.size() - count(SUCCESS, SKIPPED) < failures, SUCCESS)
        .addIf(count(FAILURE) >= failures, FAILURE)
        .addIf(any(RUNNING), RUNNING)
        .addIf(all(SKIPPED), SKIPPED);
  }

  private Outcomes loop(Detail.Count count) {
    Outcome again = kind.onward();
    if (count.is(0)) {
      return add(again);
    }
    child();
    if (count.is(Detail.Count.FOREVER)) {
      found.remove(again);
    }
    return addIf(any(again) && count.yields(), RUNNING).addIf(count.amount() != null, again);
  }

  private Detail.Span span() {
    return (Detail.Span) detail;
  }

  private long count(Outcome... anyOf) {
    return children.stream().filter(child -> Stream.of(anyOf).anyMatch(child::can)).count();
  }

  private boolean any(Outcome outcome) {
    return count(outcome) > 0;
  }

  private boolean all(Outcome outcome) {
    return count(outcome) == children.size();
  }

  private Outcomes add(Outcome outcome) {
    return addIf(true, outcome);
  }

  private Outcomes addIf(boolean possible, Outcome outcome) {
    if (possible) {
      found.add(outcome);
    }
    return this;
  }

  private Outcomes addAll(List<TreeNode> nodes) {
    nodes.forEach(node -> found.addAll(node.outcomes()));
    return this;
  }
}
