package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.clear;
import static dev.espalier.compiler.internal.ir.Statements.increment;
import static dev.espalier.compiler.internal.ir.Statements.is;
import static dev.espalier.compiler.internal.ir.Statements.isClear;
import static dev.espalier.compiler.internal.ir.Statements.loop;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.set;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;
import static dev.espalier.compiler.internal.model.XmlForm.nav2;

import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Outcomes;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.Traits.Results;
import dev.espalier.compiler.internal.model.Traits.Resume;
import dev.espalier.compiler.internal.model.Traits.Shape;
import dev.espalier.compiler.internal.model.Traits.Start;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.model.XmlForm;
import dev.espalier.compiler.internal.summary.OutcomeRuns;
import dev.espalier.compiler.internal.summary.Runs;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.summary.SummaryBuilder;
import java.util.function.Function;

/** The node that tries its first child again each time its second has remedied a failure. */
public enum Recovery implements NodeKind {
  RECOVERY("recovery", nav2("RecoveryNode", "number_of_retries"));

  private final Traits traits;

  Recovery(String word, XmlForm xml) {
    traits =
        Traits.of(word, xml, Parameters.RETRIES, Role.NONE)
            .ticking(
                Shape.BODY_AND_REMEDY,
                Start.REPEATED,
                Resume.RUNNING_CHILD,
                Results.NEXT_ON_FAILURE,
                0);
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public Halting halting(Occurrence node, Occurrence child) {
    return Halting.NEVER;
  }

  @Override
  public Outcomes outcomes(Outcomes node) {
    TreeNode main = node.children.get(0);
    Detail.Count retries = node.detail(Detail.Count.class);
    boolean recovers = main.can(FAILURE) && !retries.is(0);
    boolean yields = retries.yields() && node.children.get(1).can(SUCCESS);
    return node.child().addIf(recovers && (node.any(RUNNING) || yields), RUNNING);
  }

  @Override
  public <V> Summary<V> summarize(SummaryBuilder<V> node) {
    Detail.Count count = node.detail(Detail.Count.class);
    node.readsOnce = true;
    int retries = count.mostAtOnce();
    Summary<V> main = node.child(0);
    Summary<V> remedy = node.child(1);
    attempts(node, node.fresh, node.nothing, retries);
    node.resumed.add(node.nothing, main.resumed());
    if (retries > 0 && main.any().get(FAILURE).exist()) {
      OutcomeRuns<V> recovering =
          remedy
              .resumed()
              .map(
                  (outcome, runs) ->
                      runs.or(main.resumed().get(FAILURE).then(remedy.fresh().get(outcome))));
      unlessRecovered(node.resumed, node.nothing, recovering);
      attempts(node, node.resumed, recovering.get(SUCCESS), retries - 1);
      if (count.yields()) {
        Runs<V> round = main.fresh().get(FAILURE).then(remedy.fresh().get(SUCCESS));
        Runs<V> further = round.upTo(retries - 1);
        node.fresh.add(RUNNING, round.then(further));
        node.resumed.add(RUNNING, round.or(recovering.get(SUCCESS)).then(further));
        attempts(node, node.resumed, node.nothing, retries);
      }
    }
    return node.oneAtATime();
  }

  @Override
  public Stmt lower(NodeLowering site) {
    Detail.Count count = site.detail(Detail.Count.class);
    if (count.is(0) || !site.childCan(0, FAILURE)) {
      return site.passThrough();
    }
    Slot retries = count.is(Detail.Count.FOREVER) ? null : site.slot("retries", count.limit());
    Slot recovering = site.flag("recovering");
    Function<Outcome, Stmt> afterAttempt =
        outcome ->
            outcome != FAILURE
                ? site.finish(outcome)
                : seq(
                    retries == null
                        ? NOTHING
                        : when(is(retries.at(count.limit())), site.finish(FAILURE)),
                    set(recovering));
    return seq(
        Loop.forgetRounds(site, count),
        loop(
            site.stem(),
            again ->
                seq(
                    when(isClear(recovering), site.tick(0, afterAttempt)),
                    site.tick(
                        1,
                        outcome ->
                            outcome == SUCCESS
                                ? seq(
                                    retries == null ? NOTHING : increment(retries),
                                    clear(recovering),
                                    count.yields() ? Loop.yieldAfterEnough(site, count) : NOTHING,
                                    again)
                                : site.finish(outcome == RUNNING ? RUNNING : FAILURE)))));
  }

  private static <V> void attempts(
      SummaryBuilder<V> node, OutcomeRuns<V> row, Runs<V> before, int retries) {
    OutcomeRuns<V> main = node.child(0).fresh();
    OutcomeRuns<V> remedy = node.child(1).fresh();
    Runs<V> round = main.get(FAILURE).then(remedy.get(SUCCESS));
    row.add(before.then(round.upTo(retries)), main);
    if (retries > 0) {
      unlessRecovered(row, before.then(round.upTo(retries - 1)).then(main.get(FAILURE)), remedy);
    }
  }

  private static <V> void unlessRecovered(
      OutcomeRuns<V> row, Runs<V> before, OutcomeRuns<V> remedy) {
    row.add(RUNNING, before.then(remedy.get(RUNNING)));
    row.add(FAILURE, before.then(remedy.passing(FAILURE)));
  }
}
