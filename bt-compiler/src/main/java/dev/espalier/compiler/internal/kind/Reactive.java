package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.XmlForm.cpp;

import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.lower.ReactiveState;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Outcomes;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.XmlForm;
import dev.espalier.compiler.internal.summary.Runs;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.summary.SummaryBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Sequences and fallbacks that begin at their first child on every tick. */
public enum Reactive implements NodeKind {
  REACTIVE_SEQUENCE("reactiveSequence", cpp("ReactiveSequence"), Results.NEXT_ON_SUCCESS),
  REACTIVE_FALLBACK("reactiveFallback", cpp("ReactiveFallback"), Results.NEXT_ON_FAILURE);

  private final Traits traits;

  Reactive(String word, XmlForm xml, Results results) {
    traits =
        Traits.of(word, xml, Parameters.NONE, Role.NONE)
            .ticking(Shape.STEPS, Start.PROMPT, Resume.FIRST_CHILD, results, 0);
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public Halting halting(Occurrence node, Occurrence child) {
    return Halting.expectedIf(child.index() > 0);
  }

  @Override
  public Outcomes outcomes(Outcomes node) {
    return Chain.steps(node, node.children, false);
  }

  /** While the node runs, one child is its holder. Those before it are ticked while that runs. */
  @Override
  public <V> Summary<V> summarize(SummaryBuilder<V> node) {
    Outcome onward = node.at.traits().onward();
    List<Runs<V>> laterHalt = node.later(Summary::halt, node.never, Runs::or);
    List<Runs<V>> laterRunning = node.laterRunning();
    Runs<V> started = node.nothing;
    Runs<V> pastHolder = node.never;
    Runs<V> beforeHolder = node.nothing;
    boolean mayHandOver = false;
    for (int i = 0; i < node.size(); i++) {
      Summary<V> child = node.child(i);
      node.fresh.addDeciding(started, child.fresh(), onward);
      Runs<V> restarted = pastHolder.or(child.halt().then(beforeHolder).onlyIf(mayHandOver));
      node.resumed.addDeciding(restarted, child.fresh(), onward);
      node.resumed.addDeciding(beforeHolder, child.resumed(), onward);
      if (!child.passes(onward)) {
        return node.oneAtATime();
      }
      for (Outcome outcome : List.of(RUNNING, onward.inverted())) {
        Runs<V> takeOver =
            beforeHolder
                .then(child.fresh().get(outcome))
                .beside(laterRunning.get(i), node.haltFirst);
        node.resumed.add(
            outcome,
            node.haltFirst ? laterHalt.get(i).then(takeOver) : takeOver.then(laterHalt.get(i)));
      }
      Runs<V> passed = child.fresh().passing(onward);
      started = started.then(passed);
      pastHolder = restarted.then(passed).or(beforeHolder.then(child.resumed().passing(onward)));
      beforeHolder = beforeHolder.then(passed).beside(laterRunning.get(i), node.haltFirst);
      mayHandOver |= node.haltFirst && node.at.child(i).node().holdsAction();
    }
    node.fresh.addPastLast(started, onward);
    node.resumed.addPastLast(pastHolder, onward);
    return node.oneAtATime();
  }

  @Override
  public Stmt lower(NodeLowering site) {
    Outcome onward = site.traits().onward();
    ReactiveState reactive = site.lowering.takeovers.of(site.at);
    Skips skips = new Skips(site, site.size());

    List<Stmt> steps = new ArrayList<>();
    for (int i = 0; i < site.size(); i++) {
      int child = i;
      steps.add(reactive.evaluating(child, true));
      Function<Outcome, Stmt> after =
          outcome ->
              outcome == RUNNING
                  ? site.exit(RUNNING)
                  : outcome == onward.inverted()
                      ? reactive.endAt(child, site, outcome)
                      : skips.note(child, outcome);
      steps.add(
          site.tick(
              child, outcome -> seq(reactive.evaluating(child, false), after.apply(outcome))));
      if (!site.childCan(child, onward) && !site.childCan(child, SKIPPED)) {
        break;
      }
    }
    return seq(
        seq(steps), skips.end(onward, outcome -> reactive.endAt(site.size() - 1, site, outcome)));
  }
}
