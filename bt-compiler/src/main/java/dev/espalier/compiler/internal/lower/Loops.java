package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.assign;
import static dev.espalier.compiler.internal.ir.Statements.clear;
import static dev.espalier.compiler.internal.ir.Statements.increment;
import static dev.espalier.compiler.internal.ir.Statements.is;
import static dev.espalier.compiler.internal.ir.Statements.isClear;
import static dev.espalier.compiler.internal.ir.Statements.loop;
import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.set;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.call;
import static dev.espalier.compiler.internal.model.Expr.callStatic;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.List;
import java.util.function.Function;

/** Nodes that run a child again. */
final class Loops {
  private static final TypeName LIST =
      ParameterizedTypeName.get(
          ClassName.get(List.class), WildcardTypeName.subtypeOf(Object.class));

  private Loops() {}

  /** Repeat, and retry, which is the same with success and failure swapped. */
  static Stmt repeat(NodeLowering site) {
    Outcome onward = site.kind().onward();
    Detail.Count count = site.detail(Detail.Count.class);
    Expr amount = count.amount();
    if (count.is(0)) {
      return site.exit(onward);
    } else if (amount == null && (count.is(1) || !site.childCan(0, onward))) {
      return site.tick(0, site::exit);
    }
    Stmt start = NOTHING;
    Stmt countRound;
    if (amount != null && count.canDrop()) {
      Field limit = site.field("limit", TypeName.INT);
      Slot rounds = site.slot("rounds", Integer.MAX_VALUE);
      Stmt read = assign(limit, site.user(amount, TypeName.INT));
      Expr isReached =
          binary(
              binary(ref(limit), "!=", literal(Detail.Count.FOREVER)),
              "&&",
              binary(ref(rounds), ">=", ref(limit)));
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
      countRound =
          seq(when(is(rounds.at(count.limit() - 1)), site.finish(onward)), increment(rounds));
    }
    YieldRule yielding = new YieldRule(site, 0);
    return seq(
        start,
        forgetRounds(site, count),
        loop(
            site.stem(),
            again ->
                site.tick(
                    0,
                    outcome -> {
                      if (!count.yields()) {
                        return outcome == onward ? seq(countRound, again) : site.finish(outcome);
                      } else if (outcome == onward) {
                        return seq(
                            countRound,
                            yielding.unlessRunning(yieldAfterEnough(site, count)),
                            yielding.carryOn(),
                            again);
                      }
                      return outcome == RUNNING ? yielding.running() : site.finish(outcome);
                    })));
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
    return seq(
        when(is(rounds.at(count.roundsPerTick() - 1)), site.exit(RUNNING)), increment(rounds));
  }

  private static Slot roundsNow(NodeLowering site, Detail.Count count) {
    return site.slot("roundsNow", count.roundsPerTick() - 1);
  }

  static Stmt forEach(NodeLowering site) {
    Detail.Items items = site.detail(Detail.Items.class);
    Slot index =
        site.slot(
            "index",
            Integer.MAX_VALUE,
            items.withMemory() ? Slot.Lifetime.KEPT : Slot.Lifetime.ACTIVATION);
    Stmt complete = site.shared("Completed", () -> seq(clear(index), site.finish(SUCCESS)));
    Expr list = items.list();
    Stmt endPastLast;
    Stmt readItem;
    if (list == null) {
      site.bind(items.item(), ref(index));
      endPastLast = when(binary(ref(index), ">=", checked(site, items.size())), complete);
      readItem = endPastLast;
    } else {
      Field item = site.field("item", items.item().type());
      site.bind(items.item(), ref(item));
      Expr walk =
          ref(
              site.lowering.program.field(
                  site.at, "walk", Library.WALK, new Expr.New(Library.WALK, List.of(site.name()))));
      Expr current = site.user(list, LIST);
      Stmt endIfOver = when(call(walk, "isOver"), complete);
      endPastLast =
          seq(new Stmt.Store(index, call(walk, "seekEnd", current, ref(index))), endIfOver);
      readItem =
          seq(
              new Stmt.Store(index, call(walk, "seek", current, ref(index))),
              endIfOver,
              assign(item, call(walk, "item")));
    }
    YieldRule yielding = new YieldRule(site, 0);
    Stmt body =
        site.tick(
            0,
            outcome ->
                switch (outcome) {
                  case RUNNING -> yielding.running();
                  case FAILURE -> site.finish(FAILURE);
                  case SUCCESS, SKIPPED -> NOTHING;
                });
    Stmt begin = yielding.unlessRunning(seq(readItem, site.readSnapshots()));
    return loop(
        site.stem(),
        again ->
            seq(
                begin,
                body,
                increment(index),
                endPastLast,
                yielding.yieldOrCarryOn(NOTHING),
                again));
  }

  static Stmt recovery(NodeLowering site) {
    Detail.Count count = site.detail(Detail.Count.class);
    if (count.is(0) || !site.childCan(0, FAILURE)) {
      return site.tick(0, site::exit);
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
        forgetRounds(site, count),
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
                                    count.yields() ? yieldAfterEnough(site, count) : NOTHING,
                                    again)
                                : site.finish(outcome == RUNNING ? RUNNING : FAILURE)))));
  }

  private static Expr checked(NodeLowering site, Expr count) {
    return callStatic(Library.AMOUNTS, "count", site.user(count, TypeName.INT), site.name());
  }
}
