package dev.espalier.compiler.internal.pack;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Piece;
import dev.espalier.compiler.internal.ir.Program;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Schema;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.ir.Timer;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Store;
import dev.espalier.compiler.internal.model.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gives a packed program the method that shows its state. */
public final class Inspection {
  private static final Local VISITOR =
      new Local("visitor", Library.INSPECTABLE.nestedClass("Visitor"));

  private Inspection() {}

  public static Program addTo(Program packed, Schema schema, List<Store> keys) {
    Set<Symbol> values = new LinkedHashSet<>(List.of(((Expr.Ref) Inherited.DICE).symbol()));
    values.addAll(packed.fields());
    values.addAll(keys);
    values.retainAll(packed.symbols());
    List<Stmt> code = new ArrayList<>();
    for (Timer timer : schema.timers()) {
      Field since = timer.since();
      values.remove(since);
      if (timer.nanos() instanceof Expr.Ref length) {
        values.remove(length.symbol());
      }
      Expr isKept = Expr.literal(since.lifetime() != Piece.Lifetime.ACTIVATION);
      code.add(show("timer", Expr.literal(since.owner()), isKept, Expr.ref(since), timer.nanos()));
    }
    values.forEach(value -> code.add(show("value", Expr.ref(value))));
    List<Routine> routines = new ArrayList<>(packed.routines());
    routines.addAll(
        Splitter.split(
            Routine.overriding(Inherited.INSPECT, TypeName.VOID, Statements.seq(code), VISITOR)));
    return packed.withRoutines(routines);
  }

  private static Stmt show(String method, Expr... arguments) {
    return Statements.run(Expr.call(Expr.ref(VISITOR), method, arguments));
  }
}
