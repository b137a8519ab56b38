package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.block;
import static dev.espalier.compiler.internal.ir.Statements.choose;
import static dev.espalier.compiler.internal.ir.Statements.clear;
import static dev.espalier.compiler.internal.ir.Statements.increment;
import static dev.espalier.compiler.internal.ir.Statements.is;
import static dev.espalier.compiler.internal.ir.Statements.isClear;
import static dev.espalier.compiler.internal.ir.Statements.put;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.set;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.callStatic;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;
import static dev.espalier.compiler.internal.model.XmlForm.nav2;
import static dev.espalier.compiler.internal.model.XmlForm.own;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Operation;
import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.lower.ProgramBuilder;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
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
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Sequences and fallbacks that pick the order of their children at run time. */
public enum AnyOrder implements NodeKind {
  RANDOM_SEQUENCE("randomSequence", own("RandomSequence"), Start.RANDOM, Results.NEXT_ON_SUCCESS),
  RANDOM_FALLBACK("randomFallback", own("RandomFallback"), Start.RANDOM, Results.NEXT_ON_FAILURE),
  ROUND_ROBIN_NO_WRAP(
      "roundRobinNoWrap",
      nav2("RoundRobin", "wrap_around"),
      Start.ANY_ORDER,
      Results.NEXT_ON_FAILURE),
  ROUND_ROBIN(
      "roundRobin",
      nav2("RoundRobin", "wrap_around").whenTrue(),
      Start.ANY_ORDER,
      Results.NEXT_ON_FAILURE);

  private final Traits traits;

  AnyOrder(String word, XmlForm xml, Start start, Results results) {
    traits =
        Traits.of(word, xml, Parameters.NONE, Role.NONE)
            .ticking(Shape.STEPS, start, Resume.RUNNING_CHILD, results, 0);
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
    return node.inAnyOrder().addIf(this == ROUND_ROBIN_NO_WRAP, FAILURE);
  }

  @Override
  public <V> Summary<V> summarize(SummaryBuilder<V> node) {
    anyOrder(node, node.fresh, Summary::fresh, this != ROUND_ROBIN_NO_WRAP);
    anyOrder(node, node.resumed, Summary::any, false);
    return node.oneAtATime();
  }

  @Override
  public Stmt lower(NodeLowering site) {
    return traits.draws() ? random(site) : roundRobin(site);
  }

  /** Some children pass, and then one decides; or the last has passed. */
  private <V> void anyOrder(
      SummaryBuilder<V> node,
      OutcomeRuns<V> row,
      Function<Summary<V>, OutcomeRuns<V>> tick,
      boolean needsAll) {
    Outcome onward = node.at.traits().onward();
    Runs<V> one = node.never;
    Runs<V> some = node.nothing;
    Runs<V> all = node.nothing;
    OutcomeRuns<V> decided = node.scratch();
    for (Summary<V> child : node.children) {
      OutcomeRuns<V> ticked = tick.apply(child);
      Runs<V> passed = ticked.passing(onward);
      decided = decided.map((outcome, runs) -> passed.optional().then(runs));
      decided.addDeciding(some, ticked, onward);
      one = one.or(passed);
      some = some.then(passed.optional());
      all = all.then(passed);
    }
    row.add(one.reordered(), decided);
    row.addPastLast(one.reordered().then(needsAll ? all : some).then(one.reordered()), onward);
    row.add(
        FAILURE, one.reordered().then(decided.get(SUCCESS)).onlyIf(this == ROUND_ROBIN_NO_WRAP));
  }

  private static Stmt random(NodeLowering site) {
    Outcome onward = site.traits().onward();
    int last = site.size() - 1;
    ProgramBuilder program = site.lowering.program;
    Expr cards = callStatic(Library.DICE, "deck", literal(site.size()));
    Field deck =
        program.field(site.at, "deck", ArrayTypeName.of(TypeName.INT), Lifetime.KEPT, cards);
    program.renewals.add(Statements.run(callStatic(Library.DICE, "sort", ref(deck))));
    Slot position = site.slot("position", last);
    Slot current = site.slot("current", last);
    Slot drawn = site.flag("drawn");
    boolean skips = site.allChildrenCan(SKIPPED);
    Stmt draw = Statements.store(current, ref(new Operation.Draw(deck, position)));
    BiFunction<Outcome, Stmt, Stmt> after =
        (outcome, next) ->
            outcome != onward && outcome != SKIPPED
                ? site.finish(outcome)
                : seq(outcome == onward && skips ? set(site.flag("passed")) : NOTHING, next);
    Stmt child =
        block(
            site.stem() + "Child",
            next -> cases(site, current, (index, outcome) -> after.apply(outcome, next)));
    Stmt allSkipped = skips ? when(isClear(site.flag("passed")), site.finish(SKIPPED)) : NOTHING;
    Stmt end = when(is(position, last), allSkipped, site.finish(onward));
    Stmt step = seq(when(isClear(drawn), draw, set(drawn)), child, end);
    return site.loop(again -> seq(step, increment(position), clear(drawn), again));
  }

  /** The turn moves into the activation when that starts, so that a halt or a failure loses it. */
  private Stmt roundRobin(NodeLowering site) {
    int last = site.size() - 1;
    Slot turn = site.slot("turn", last, Lifetime.RUN);
    Slot current = site.slot("current", last);
    Slot started = site.flag("started");
    Stmt begin = seq(Statements.store(current, ref(turn)), clear(turn), set(started));
    Function<Stmt, Stmt> step =
        again -> cases(site, current, (child, outcome) -> afterTurn(site, child, outcome, again));
    return seq(when(isClear(started), begin), site.loop(step));
  }

  private Stmt afterTurn(NodeLowering site, int child, Outcome outcome, Stmt again) {
    if (outcome == RUNNING) {
      return site.exit(RUNNING);
    }
    int last = site.size() - 1;
    int next = child == last ? 0 : child + 1;
    Stmt count =
        outcome == SKIPPED && site.allChildrenCan(SKIPPED) ? increment(skips(site)) : NOTHING;
    if (child == last && this != ROUND_ROBIN) {
      return seq(count, exhausted(site));
    } else if (outcome == SUCCESS) {
      return seq(put(site.slot("turn", last), next), site.finish(SUCCESS));
    } else if (this == ROUND_ROBIN) {
      Slot tries = site.slot("tries", last);
      count = seq(count, when(is(tries, last), exhausted(site)), increment(tries));
    }
    return seq(count, put(site.slot("current", last), next), again);
  }

  private static Stmt exhausted(NodeLowering site) {
    Stmt allSkipped =
        site.allChildrenCan(SKIPPED)
            ? when(is(skips(site), site.size()), site.finish(SKIPPED))
            : NOTHING;
    return site.shared("Exhausted", () -> seq(allSkipped, site.finish(FAILURE)));
  }

  private static Slot skips(NodeLowering site) {
    return site.slot("skips", site.size());
  }

  private static Stmt cases(
      NodeLowering site, Slot current, BiFunction<Integer, Outcome, Stmt> after) {
    IntFunction<Stmt> tick = child -> site.tick(child, outcome -> after.apply(child, outcome));
    return choose(current, IntStream.range(0, site.size()).mapToObj(tick).toList());
  }
}
