package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.put;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;
import static dev.espalier.compiler.internal.model.XmlForm.nav2;
import static dev.espalier.compiler.internal.model.XmlForm.own;

import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Outcomes;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.XmlForm;
import dev.espalier.compiler.internal.summary.OutcomeRuns;
import dev.espalier.compiler.internal.summary.Runs;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.summary.SummaryBuilder;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Nodes that tick their children from the first on every tick, and let them run together. */
public enum Sweep implements NodeKind {
  PIPELINE_SEQUENCE(
      "pipelineSequence", nav2("PipelineSequence"), Shape.STEPS, Start.PROMPT, Kind.MANY),
  NONBLOCKING_SEQUENCE(
      "nonblockingSequence",
      nav2("NonblockingSequence"),
      Shape.STEPS,
      Start.ALL_AT_ONCE,
      Kind.MANY),
  REACTIVE_PARALLEL("reactiveParallel", own("ReactiveParallel"), Shape.PEERS, Start.ALL_AT_ONCE, 0);

  private final Traits traits;

  Sweep(String word, XmlForm xml, Shape shape, Start start, int held) {
    traits =
        Traits.of(word, xml, Parameters.NONE, Role.NONE)
            .ticking(shape, start, Resume.ALL_CHILDREN, Results.NEXT_ON_SUCCESS, held);
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public Halting halting(Occurrence node, Occurrence child) {
    boolean isPipeline = this == PIPELINE_SEQUENCE;
    int rivals = node.node().childrenThatCan(FAILURE) - (child.can(FAILURE) ? 1 : 0);
    Stream<Occurrence> earlier = node.children().stream().limit(child.index());
    boolean otherFails =
        rivals > 0 && (!isPipeline || earlier.anyMatch(other -> other.can(FAILURE)));
    // In a pipeline, a child may start again once a later one leads, unless its result is held.
    return Halting.expectedIf(otherFails)
        .orPossibleIf(
            isPipeline
                && (child.index() > 0
                    || (node.children().size() > 1 && !child.node().isLongAction())));
  }

  @Override
  public Outcomes outcomes(Outcomes node) {
    return node.inAnyOrder()
        .addIf(
            this == PIPELINE_SEQUENCE && node.any(RUNNING) && node.count(SUCCESS, SKIPPED) > 0,
            SUCCESS);
  }

  @Override
  public <V> Summary<V> summarize(SummaryBuilder<V> node) {
    List<Runs<V>> laterRunning = node.laterRunning();
    List<Runs<V>> noHalts = Collections.nCopies(node.size(), node.nothing);
    sweep(node, node.fresh, i -> node.child(i).fresh(), noHalts, false);
    IntFunction<OutcomeRuns<V>> resumed =
        i -> {
          // A pipeline gets past a long action only once that has finished for good.
          boolean isBeside = this != PIPELINE_SEQUENCE || !node.at.child(i).node().isLongAction();
          OutcomeRuns<V> ticked = traits.holds(i) ? node.held(i) : node.child(i).any();
          return ticked.map(
              (outcome, runs) -> runs.beside(laterRunning.get(i).onlyIf(isBeside), false));
        };
    sweep(node, node.resumed, resumed, node.laterHalts(), true);
    return node.together();
  }

  @Override
  public Stmt lower(NodeLowering site) {
    return this == PIPELINE_SEQUENCE ? pipeline(site) : together(site);
  }

  private <V> void sweep(
      SummaryBuilder<V> node,
      OutcomeRuns<V> row,
      IntFunction<OutcomeRuns<V>> tick,
      List<Runs<V>> laterHalts,
      boolean isResumed) {
    boolean isPipeline = this == PIPELINE_SEQUENCE;
    Runs<V> idle = node.nothing;
    Runs<V> running = node.never;
    for (int i = 0; i < node.size(); i++) {
      OutcomeRuns<V> child = tick.apply(i);
      Runs<V> runs = idle.or(running).then(child.get(RUNNING));
      row.add(FAILURE, idle.or(running).then(child.get(FAILURE)).then(laterHalts.get(i)));
      row.add(RUNNING, runs.onlyIf(isPipeline));
      boolean movesOn =
          !isPipeline
              || (isResumed && i < node.size() - 1 && !node.at.child(i).node().isLongAction());
      running = running.then(child.passing(SUCCESS)).or(runs.onlyIf(movesOn));
      idle = idle.then(child.passing(SUCCESS));
    }
    row.add(isPipeline ? SUCCESS : RUNNING, running);
    row.addPastLast(idle, SUCCESS);
  }

  private static Stmt pipeline(NodeLowering site) {
    Skips skips = new Skips(site, site.size());
    int last = site.size() - 1;
    BiFunction<Integer, Outcome, Stmt> after =
        (child, outcome) ->
            switch (outcome) {
              case FAILURE -> site.interrupt(FAILURE);
              case SUCCESS, SKIPPED -> skips.note(child, outcome);
              case RUNNING -> {
                Slot front = site.slot("front", last);
                Stmt lead = seq(put(front, child), site.exit(RUNNING));
                yield child == last
                    ? lead
                    : seq(
                        when(binary(ref(front), "<=", literal(child)), lead),
                        skips.note(child, outcome));
              }
            };
    Stmt children =
        site.each(child -> site.tickHeld(child, outcome -> after.apply(child, outcome)));
    return seq(children, skips.end(SUCCESS, site::interrupt));
  }

  private static Stmt together(NodeLowering site) {
    Skips skips = new Skips(site, site.size());
    AnyRunning running = new AnyRunning(site);
    return seq(
        running.reset(),
        site.each(
            child -> {
              Function<Outcome, Stmt> handlers =
                  outcome ->
                      switch (outcome) {
                        case FAILURE -> site.interrupt(FAILURE);
                        case SUCCESS, SKIPPED -> skips.note(child, outcome);
                        case RUNNING -> running.note();
                      };
              return site.traits().holds(child)
                  ? site.tickHeld(child, handlers)
                  : site.tick(child, handlers);
            }),
        running.exitIfAny(),
        skips.end(SUCCESS, site::finish));
  }
}
