package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.assign;
import static dev.espalier.compiler.internal.ir.Statements.clear;
import static dev.espalier.compiler.internal.ir.Statements.increment;
import static dev.espalier.compiler.internal.ir.Statements.is;
import static dev.espalier.compiler.internal.ir.Statements.isClear;
import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.set;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.callStatic;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;
import static dev.espalier.compiler.internal.model.XmlForm.cpp;
import static dev.espalier.compiler.internal.model.XmlForm.nav2;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Outcomes;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.model.XmlForm;
import dev.espalier.compiler.internal.summary.OutcomeRuns;
import dev.espalier.compiler.internal.summary.Runs;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.summary.SummaryBuilder;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Nodes that count rounds. */
public enum Loop implements NodeKind {
  REPEAT("repeat", cpp("Repeat", "num_cycles"), Results.NEXT_ON_SUCCESS),
  RETRY("retry", cpp("RetryUntilSuccessful", "num_attempts"), Results.NEXT_ON_FAILURE),
  /** Tries its first child again each time that its second has remedied a failure. */
  RECOVERY(
      "recovery",
      nav2("RecoveryNode", "number_of_retries"),
      Results.NEXT_ON_FAILURE,
      Parameters.RETRIES,
      Shape.BODY_AND_REMEDY);

  private final Traits traits;

  Loop(String word, XmlForm xml, Results results) {
    this(word, xml, results, Parameters.ROUNDS, Shape.BODY);
  }

  Loop(String word, XmlForm xml, Results results, Parameters parameters, Shape shape) {
    traits =
        Traits.of(word, xml, parameters, Role.NONE)
            .ticking(shape, Start.REPEATED, Resume.RUNNING_CHILD, results, 0);
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public Halting halting(Occurrence node, Occurrence child) {
    return Halting.expectedIf(node.node().detail(Detail.Count.class).canDrop());
  }

  @Override
  public Outcomes outcomes(Outcomes node) {
    if (this == RECOVERY) {
      return recovery(node);
    }
    Detail.Count count = node.detail(Detail.Count.class);
    Outcome again = node.traits.onward();
    if (count.is(0)) {
      return node.add(again);
    }
    node.child();
    if (count.is(Detail.Count.FOREVER)) {
      node.remove(again);
    }
    return node.addIf(node.any(again) && count.yields(), RUNNING)
        .addIf(count.amount() != null, again);
  }

  @Override
  public <V> Summary<V> summarize(SummaryBuilder<V> node) {
    if (this == RECOVERY) {
      return recovery(node);
    }
    Outcome again = node.at.traits().onward();
    Detail.Count count = node.detail(Detail.Count.class);
    node.readsOnce = !count.canDrop();
    boolean isRead = count.amount() != null;
    Summary<V> child = node.child(0);
    node.fresh.add(again, node.nothing.onlyIf(isRead || count.is(0)));
    if (count.is(1)) {
      return node.passThrough();
    } else if (!count.is(0)) {
      boolean yields = count.yields();
      UnaryOperator<Outcome> yielding = outcome -> outcome == again && yields ? RUNNING : outcome;
      Runs<V> round = child.fresh().get(again);
      Runs<V> earlier = round.upTo(count.mostAtOnce() - 1);
      node.fresh.add(earlier, child.fresh(), yielding);
      node.fresh.add(again, earlier.then(round).onlyIf(isRead));
      node.resumed.add(node.nothing, child.resumed());
      node.resumed.add(again, child.halt().optional().onlyIf(count.canDrop()));
      // The next round begins at once after a child that was running, and otherwise in the next
      // tick.
      Runs<V> before =
          child.resumed().get(again).or(node.nothing.onlyIf(yields && round.exist())).then(earlier);
      node.resumed.add(before, child.fresh());
      node.resumed.add(RUNNING, before.then(round).onlyIf(yields && !count.is(2)));
    }
    return node.oneAtATime();
  }

  @Override
  public Stmt lower(NodeLowering site) {
    Outcome onward = site.traits().onward();
    Detail.Count count = site.detail(Detail.Count.class);
    Expr amount = count.amount();
    if (this == RECOVERY) {
      return recovery(site, count);
    } else if (count.is(0)) {
      return site.exit(onward);
    } else if (amount == null && (count.is(1) || !site.childCan(0, onward))) {
      return site.passThrough();
    }
    Stmt start = NOTHING;
    Stmt countRound;
    if (amount != null && count.canDrop()) {
      Field limit = site.field("limit", TypeName.INT);
      Slot rounds = site.slot("rounds", Integer.MAX_VALUE);
      Stmt read = assign(limit, site.values.of(amount, TypeName.INT));
      Expr isLimited = binary(ref(limit), "!=", literal(Detail.Count.FOREVER));
      Expr isReached = binary(isLimited, "&&", binary(ref(rounds), ">=", ref(limit)));
      start = seq(read, when(isReached, site.interrupt(onward)));
      countRound =
          seq(
              when(binary(ref(rounds), "<", literal(Integer.MAX_VALUE)), increment(rounds)),
              count.reading() == Detail.Count.Reading.EACH_ROUND ? read : NOTHING,
              when(isReached, site.finish(onward)));
    } else if (amount != null) {
      Field left = site.field("left", TypeName.INT);
      Stmt endAtZero = when(binary(ref(left), "==", literal(0)), site.finish(onward));
      Slot started = site.flag("started");
      start = when(isClear(started), assign(left, checked(site, amount)), endAtZero, set(started));
      countRound = seq(run(new Expr.Postfix(ref(left), "--")), endAtZero);
    } else if (count.is(Detail.Count.FOREVER)) {
      countRound = NOTHING;
    } else {
      Slot rounds = site.slot("rounds", count.limit() - 1);
      countRound = seq(when(is(rounds, count.limit() - 1), site.finish(onward)), increment(rounds));
    }
    YieldRule yielding = new YieldRule(site, 0);
    BiFunction<Outcome, Stmt, Stmt> after =
        (outcome, again) -> {
          if (!count.yields()) {
            return outcome == onward ? seq(countRound, again) : site.finish(outcome);
          } else if (outcome == onward) {
            Stmt rest = yielding.unlessRunning(yieldAfterEnough(site, count));
            return seq(countRound, rest, yielding.carryOn(), again);
          }
          return outcome == RUNNING ? yielding.running() : site.finish(outcome);
        };
    start = seq(start, forgetRounds(site, count));
    return seq(start, site.loop(again -> site.tick(0, outcome -> after.apply(outcome, again))));
  }

  /** Begins a tick's count of its rounds. */
  private static Stmt forgetRounds(NodeLowering site, Detail.Count count) {
    return count.yields() && count.roundsPerTick() > 1 ? clear(roundsNow(site, count)) : NOTHING;
  }

  /** For a round that has ended when there is more to do. */
  private static Stmt yieldAfterEnough(NodeLowering site, Detail.Count count) {
    if (count.roundsPerTick() == 1) {
      return site.exit(RUNNING);
    }
    Slot rounds = roundsNow(site, count);
    return seq(when(is(rounds, count.roundsPerTick() - 1), site.exit(RUNNING)), increment(rounds));
  }

  private static Slot roundsNow(NodeLowering site, Detail.Count count) {
    return site.slot("roundsNow", count.roundsPerTick() - 1);
  }

  static Expr checked(NodeLowering site, Expr count) {
    return callStatic(Library.AMOUNTS, "count", site.values.of(count, TypeName.INT), site.name());
  }

  private static Outcomes recovery(Outcomes node) {
    TreeNode main = node.children.get(0);
    Detail.Count retries = node.detail(Detail.Count.class);
    boolean recovers = main.can(FAILURE) && !retries.is(0);
    boolean yields = retries.yields() && node.children.get(1).can(SUCCESS);
    return node.child().addIf(recovers && (node.any(RUNNING) || yields), RUNNING);
  }

  private static <V> Summary<V> recovery(SummaryBuilder<V> node) {
    Detail.Count count = node.detail(Detail.Count.class);
    node.readsOnce = true;
    int retries = count.mostAtOnce();
    Summary<V> main = node.child(0);
    Summary<V> remedy = node.child(1);
    attempts(node, node.fresh, node.nothing, retries);
    node.resumed.add(node.nothing, main.resumed());
    if (retries > 0 && main.any().get(FAILURE).exist()) {
      OutcomeRuns<V> begun =
          remedy.fresh().map((outcome, runs) -> main.resumed().get(FAILURE).then(runs));
      OutcomeRuns<V> recovering = remedy.resumed().or(begun);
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

  private static Stmt recovery(NodeLowering site, Detail.Count count) {
    if (count.is(0) || !site.childCan(0, FAILURE)) {
      return site.passThrough();
    }
    Slot retries = count.is(Detail.Count.FOREVER) ? null : site.slot("retries", count.limit());
    Slot recovering = site.flag("recovering");
    Stmt forget = forgetRounds(site, count);
    Supplier<Stmt> giveUp =
        () -> retries == null ? NOTHING : when(is(retries, count.limit()), site.finish(FAILURE));
    Function<Outcome, Stmt> tried =
        outcome -> outcome == FAILURE ? seq(giveUp.get(), set(recovering)) : site.finish(outcome);
    Stmt attempt = site.tick(0, tried);
    Stmt note = seq(retries == null ? NOTHING : increment(retries), clear(recovering));
    BiFunction<Outcome, Stmt, Stmt> remedied =
        (outcome, again) ->
            outcome == SUCCESS
                ? seq(note, count.yields() ? yieldAfterEnough(site, count) : NOTHING, again)
                : site.finish(outcome == RUNNING ? RUNNING : FAILURE);
    Function<Stmt, Stmt> remedy = again -> site.tick(1, outcome -> remedied.apply(outcome, again));
    Stmt first = when(isClear(recovering), attempt);
    return seq(forget, site.loop(again -> seq(first, remedy.apply(again))));
  }
}
