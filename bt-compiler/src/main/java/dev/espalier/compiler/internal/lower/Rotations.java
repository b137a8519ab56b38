package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.block;
import static dev.espalier.compiler.internal.ir.Statements.choose;
import static dev.espalier.compiler.internal.ir.Statements.clear;
import static dev.espalier.compiler.internal.ir.Statements.increment;
import static dev.espalier.compiler.internal.ir.Statements.is;
import static dev.espalier.compiler.internal.ir.Statements.isClear;
import static dev.espalier.compiler.internal.ir.Statements.loop;
import static dev.espalier.compiler.internal.ir.Statements.put;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.set;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.call;
import static dev.espalier.compiler.internal.model.Expr.callStatic;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Nodes that pick the order of their children at run time. */
final class Rotations {
  private Rotations() {}

  static Stmt random(NodeLowering site) {
    Outcome onward = site.kind().onward();
    int last = site.size() - 1;
    Field deck =
        site.lowering.program.field(
            site.at,
            "deck",
            ArrayTypeName.of(TypeName.INT),
            callStatic(Library.DICE, "deck", literal(site.size())));
    site.lowering.program.renewals.add(Statements.run(callStatic(Library.DICE, "sort", ref(deck))));
    Slot position = site.slot("position", last);
    Slot current = site.slot("current", last);
    Slot drawn = site.flag("drawn");
    boolean skips = site.allChildrenCan(SKIPPED);
    return loop(
        site.stem(),
        again ->
            seq(
                when(
                    isClear(drawn),
                    new Stmt.Store(current, call(Inherited.DICE, "draw", ref(deck), ref(position))),
                    set(drawn)),
                block(
                    site.stem() + "Child",
                    next ->
                        cases(
                            site,
                            current,
                            child ->
                                site.tick(
                                    child,
                                    outcome -> {
                                      if (outcome == onward && skips) {
                                        return seq(set(site.flag("passed")), next);
                                      }
                                      return outcome == onward || outcome == SKIPPED
                                          ? next
                                          : site.finish(outcome);
                                    }))),
                when(
                    is(position.at(last)),
                    skips ? when(isClear(site.flag("passed")), site.finish(SKIPPED)) : NOTHING,
                    site.finish(onward)),
                increment(position),
                clear(drawn),
                again));
  }

  /** The turn moves into the activation when that starts, so that a halt or a failure loses it. */
  static Stmt roundRobin(NodeLowering site) {
    boolean wraps = site.kind() == Kind.ROUND_ROBIN;
    int last = site.size() - 1;
    Slot turn = site.slot("turn", last, Slot.Lifetime.RUN);
    Slot current = site.slot("current", last);
    Slot started = site.flag("started");
    boolean skips = site.allChildrenCan(SKIPPED);
    Supplier<Stmt> exhausted =
        () ->
            site.shared(
                "Exhausted",
                () ->
                    seq(
                        skips
                            ? when(
                                is(site.slot("skips", site.size()).at(site.size())),
                                site.finish(SKIPPED))
                            : NOTHING,
                        site.finish(FAILURE)));
    return seq(
        when(isClear(started), new Stmt.Store(current, ref(turn)), put(turn.at(0), started.at(1))),
        loop(
            site.stem(),
            again ->
                cases(
                    site,
                    current,
                    child ->
                        site.tick(
                            child,
                            outcome -> {
                              if (outcome == RUNNING) {
                                return site.exit(RUNNING);
                              }
                              Stmt count =
                                  skips && outcome == SKIPPED
                                      ? increment(site.slot("skips", site.size()))
                                      : NOTHING;
                              int next = child == last ? 0 : child + 1;
                              if (child == last && !wraps) {
                                return seq(count, exhausted.get());
                              } else if (outcome == SUCCESS) {
                                return seq(put(turn.at(next)), site.finish(SUCCESS));
                              }
                              Stmt stopAfterAll =
                                  wraps
                                      ? seq(
                                          when(
                                              is(site.slot("tries", last).at(last)),
                                              exhausted.get()),
                                          increment(site.slot("tries", last)))
                                      : NOTHING;
                              return seq(count, stopAfterAll, put(current.at(next)), again);
                            }))));
  }

  private static Stmt cases(NodeLowering site, Slot current, IntFunction<Stmt> child) {
    return choose(current, IntStream.range(0, site.size()).mapToObj(child).toList());
  }
}
