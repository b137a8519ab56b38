package dev.espalier.compiler.internal.pack;

import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Lowered;
import dev.espalier.compiler.internal.ir.Operation;
import dev.espalier.compiler.internal.ir.Program;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.SourceFacts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Turns a lowered program into the one that is emitted. */
public final class Packer {
  private final Lowered lowered;
  private final Map<Slot, Field> fields = new LinkedHashMap<>();

  private boolean hasPoints;

  private Packer(Lowered lowered) {
    this.lowered = lowered;
    lowered
        .schema()
        .slots()
        .forEach(slot -> fields.put(slot, new Field(slot.name(), slot.type(), null)));
  }

  /** For a tree whose source is not at hand. */
  public static Program pack(Lowered lowered) {
    return pack(lowered, SourceFacts.NONE);
  }

  public static Program pack(Lowered lowered, SourceFacts facts) {
    Packer packer = new Packer(lowered);
    Program plain =
        Checkpoints.prune(Sharing.share(Inliner.inline(packer.program()), facts), facts);
    Program joined = Joins.resolve(plain);
    if (packer.hasPoints) {
      joined = Joins.resolve(SteadyPath.addTo(joined));
    }
    return Splitter.split(Simplifier.simplify(Dispatches.resolve(joined)));
  }

  /** With slots as fields, and operations as Java. */
  private Program program() {
    Program program = lowered.program();
    List<Routine> routines =
        program.routines().stream().map(routine -> routine.map(this::plain)).toList();
    return new Program(
        program.root(),
        routines,
        Stream.concat(fields.values().stream(), program.fields().stream()).toList());
  }

  private Stmt plain(Stmt code) {
    boolean isNeedless =
        code instanceof Stmt.Run run
            && run.effect() instanceof Expr.Binary store
            && store.left() instanceof Expr.Ref target
            && lowered.unused().contains(target.symbol());
    hasPoints |= code instanceof Stmt.Change;
    return isNeedless ? Statements.NOTHING : code.map(this::plain, this::plain);
  }

  private Expr plain(Expr expr) {
    if (expr instanceof Expr.Prefix not
        && not.operator().equals("!")
        && not.operand() instanceof Expr.Ref) {
      return Expr.not(plain(not.operand()));
    } else if (expr instanceof Expr.Ref ref && ref.symbol() instanceof Operation operation) {
      return plain(operation.java());
    }
    return expr instanceof Expr.Ref ref && fields.containsKey(ref.symbol())
        ? Expr.ref(fields.get(ref.symbol()))
        : expr.mapOperands(this::plain);
  }
}
