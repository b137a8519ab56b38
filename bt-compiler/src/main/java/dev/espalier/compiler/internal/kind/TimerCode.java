package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.assign;
import static dev.espalier.compiler.internal.ir.Statements.isSet;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.callStatic;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.ir.Timer;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.lower.ProgramBuilder;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.function.Function;

/** Lowers the timer of a node. */
final class TimerCode {
  private final NodeLowering site;
  final Timer timer;
  final Stmt readLength;

  TimerCode(NodeLowering site, Lifetime lifetime) {
    this.site = site;
    ProgramBuilder program = site.lowering.program;
    Field since = program.field(site.at, "since", TypeName.LONG, lifetime, null);
    Detail.Span span = site.detail(Detail.Span.class);
    Expr amount = span.amount();
    if (amount == null) {
      timer = program.add(new Timer(since, literal(span.nanos())));
      readLength = NOTHING;
    } else {
      Field nanos = program.field(site.at, "nanos", TypeName.LONG, lifetime, null);
      timer = program.add(new Timer(since, ref(nanos)));
      Expr value = site.values.of(amount, TypeName.DOUBLE);
      Expr unit = literal(span.nanos());
      readLength = assign(nanos, callStatic(Library.AMOUNTS, "nanos", value, unit, site.name()));
    }
  }

  /** Runs {@code admit} before each start of the child, and {@code note} after each tick of it. */
  Stmt gate(Stmt admit, Function<Outcome, Stmt> note) {
    return seq(
        site.childCan(0, RUNNING) ? site.atStart(admit) : admit,
        site.tick(0, outcome -> seq(note.apply(outcome), site.finish(outcome))));
  }

  Stmt startOnce(Stmt before) {
    return site.atStart(seq(before, readLength, restart()));
  }

  Stmt restart() {
    return timer.restart();
  }

  Expr within(Slot started) {
    return binary(isSet(started), "&&", timer.lasts());
  }
}
