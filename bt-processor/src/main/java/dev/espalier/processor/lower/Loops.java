package dev.espalier.processor.lower;

import static dev.espalier.processor.ir.Statements.NOTHING;
import static dev.espalier.processor.ir.Statements.assign;
import static dev.espalier.processor.ir.Statements.clear;
import static dev.espalier.processor.ir.Statements.increment;
import static dev.espalier.processor.ir.Statements.is;
import static dev.espalier.processor.ir.Statements.isClear;
import static dev.espalier.processor.ir.Statements.loop;
import static dev.espalier.processor.ir.Statements.run;
import static dev.espalier.processor.ir.Statements.seq;
import static dev.espalier.processor.ir.Statements.set;
import static dev.espalier.processor.ir.Statements.when;
import static dev.espalier.processor.model.Expr.binary;
import static dev.espalier.processor.model.Expr.call;
import static dev.espalier.processor.model.Expr.callStatic;
import static dev.espalier.processor.model.Expr.literal;
import static dev.espalier.processor.model.Expr.ref;
import static dev.espalier.processor.model.Outcome.FAILURE;
import static dev.espalier.processor.model.Outcome.RUNNING;
import static dev.espalier.processor.model.Outcome.SKIPPED;
import static dev.espalier.processor.model.Outcome.SUCCESS;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.espalier.processor.ir.Field;
import dev.espalier.processor.ir.Slot;
import dev.espalier.processor.ir.Stmt;
import dev.espalier.processor.model.Detail;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Library;
import dev.espalier.processor.model.Outcome;
import java.util.List;

/** Nodes that run a child again. */
final class Loops {
  private static final TypeName LIST =
      ParameterizedTypeName.get(
          ClassName.get(List.class), WildcardTypeName.subtypeOf(Object.class));

  private Loops() {}

  /** Repeat, and retry, which is the same with success and failure swapped. */
  static Stmt repeat(Site site) {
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
    if (amount != null) {
      Field left = site.field("left", TypeName.INT);
      Stmt endAtZero = when(binary(ref(left), "==", literal(0)), site.finish(onward));
      Slot started = site.flag("started");
      boolean mayBeEndless = count.limit() == Detail.Count.FOREVER;
      Expr rounds =
          mayBeEndless
              ? callStatic(
                  Library.AMOUNTS, "countOrForever", site.user(amount, TypeName.INT), site.name())
              : checked(site, amount);
      start = when(isClear(started), assign(left, rounds), endAtZero, set(started));
      Stmt countDown = run(new Expr.Postfix(ref(left), "--"));
      countRound =
          seq(
              mayBeEndless ? when(binary(ref(left), ">", literal(0)), countDown) : countDown,
              endAtZero);
    } else if (count.is(Detail.Count.FOREVER)) {
      countRound = NOTHING;
    } else {
      Slot rounds = site.slot("rounds", count.limit() - 1);
      countRound =
          seq(when(is(rounds.at(count.limit() - 1)), site.finish(onward)), increment(rounds));
    }
    Pace pace = new Pace(site, 0);
    return seq(
        start,
        loop(
            site.stem(),
            again ->
                site.tick(
                    0,
                    outcome -> {
                      if (outcome == onward) {
                        return seq(countRound, pace.yieldOrCarryOn(NOTHING), again);
                      }
                      return outcome == RUNNING ? pace.running() : site.finish(outcome);
                    })));
  }

  static Stmt forEach(Site site) {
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
              site.lowering.inventory.field(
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
    Pace pace = new Pace(site, 0);
    Stmt body =
        site.tick(
            0,
            outcome ->
                switch (outcome) {
                  case RUNNING -> pace.running();
                  case FAILURE -> site.finish(FAILURE);
                  case SUCCESS, SKIPPED -> NOTHING;
                });
    Stmt begin = pace.unlessRunning(seq(readItem, site.readSnapshots()));
    return loop(
        site.stem(),
        again ->
            seq(begin, body, increment(index), endPastLast, pace.yieldOrCarryOn(NOTHING), again));
  }

  static Stmt recovery(Site site) {
    int limit = site.detail(Detail.Count.class).limit();
    if (limit == 0 || !site.childCan(0, FAILURE)) {
      return site.tick(0, site::exit);
    }
    Slot retries = site.slot("retries", limit);
    Slot recovering = site.flag("recovering");
    return loop(
        site.stem(),
        again ->
            seq(
                when(
                    isClear(recovering),
                    site.tick(
                        0,
                        outcome ->
                            outcome == FAILURE
                                ? seq(
                                    when(is(retries.at(limit)), site.finish(FAILURE)),
                                    set(recovering))
                                : site.finish(outcome))),
                site.tick(
                    1,
                    outcome ->
                        outcome == SUCCESS
                            ? seq(increment(retries), clear(recovering), again)
                            : site.finish(outcome == RUNNING ? RUNNING : FAILURE))));
  }

  private static Expr checked(Site site, Expr count) {
    return callStatic(Library.AMOUNTS, "count", site.user(count, TypeName.INT), site.name());
  }
}
