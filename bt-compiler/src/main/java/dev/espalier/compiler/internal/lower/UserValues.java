package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.seq;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Fills in the variables of the user's expressions, as one node sees them. */
public final class UserValues {
  private final ProgramBuilder program;
  private final Occurrence at;
  private final @Nullable UserValues parent;
  private final Map<Symbol, Expr> bindings = new HashMap<>();
  private final Map<Expr.Snapshot, Field> snapshots = new HashMap<>();
  private final List<Stmt> readsWithItem = new ArrayList<>();

  UserValues(ProgramBuilder program, Occurrence at, @Nullable UserValues parent) {
    this.program = program;
    this.at = at;
    this.parent = parent;
  }

  /** Gives a binding its value for this occurrence and all beneath it. */
  public void bind(Binding binding, Expr value) {
    bindings.put(binding, value);
  }

  /**
   * The user's expression as a value of this type. If its parts of the robot have to be read first,
   * that is a call of a method of its own.
   */
  public Expr of(Expr code, TypeName type) {
    Map<Expr, Symbol> variables = new LinkedHashMap<>();
    for (Expr.Part part : PartReads.toReadFirst(code)) {
      variables.put(part, new Local(program.names.field(at, "part"), part.type()));
    }
    Expr value = of(code, variables);
    if (variables.isEmpty()) {
      return value;
    }
    Stmt body = type.equals(TypeName.VOID) ? Statements.run(value) : new Stmt.Return(value);
    List<Expr> parts = new ArrayList<>(variables.keySet());
    Collections.reverse(parts);
    for (Expr part : parts) {
      Local variable = (Local) Objects.requireNonNull(variables.get(part));
      body = new Stmt.Let(variable, of(((Expr.Part) part).value(), variables), body);
    }

    return program.add(Routine.of(program.names.method("read", at), type, body)).invoke();
  }

  /** The user's expression, with its bindings filled in, and these parts taken from variables. */
  public Expr of(Expr code, Map<Expr, Symbol> parts) {
    if (code instanceof Expr.Ref ref && ref.symbol() instanceof Binding binding) {
      return Objects.requireNonNull(ownerOf(binding).bindings.get(binding));
    } else if (code instanceof Expr.Snapshot snapshot) {
      return Expr.ref(ownerOf(snapshot.loop()).fieldFor(snapshot));
    } else if (code instanceof Expr.Part part) {
      Symbol variable = parts.get(part);
      return variable != null ? Expr.ref(variable) : of(part.value(), parts);
    }
    return code.mapOperands(operand -> of(operand, parts));
  }

  /** Without a binding, the root. */
  private UserValues ownerOf(@Nullable Binding binding) {
    return parent == null || bindings.containsKey(binding) ? this : parent.ownerOf(binding);
  }

  private Field fieldFor(Expr.Snapshot snapshot) {
    Field field = snapshots.get(snapshot);
    if (field == null) {
      Expr value = of(snapshot.value(), Map.of());
      if (snapshot.loop() == null) {
        field = program.remadeField(at, "value", snapshot.type(), value);
      } else {
        field = program.field(at, "value", snapshot.type(), Lifetime.ACTIVATION, null);
        readsWithItem.add(Statements.assign(field, value));
      }
      snapshots.put(snapshot, field);
    }
    return field;
  }

  /** For a loop whose body has been lowered: reads the values that the body keeps for each item. */
  public Stmt readSnapshots() {
    return seq(readsWithItem);
  }
}
