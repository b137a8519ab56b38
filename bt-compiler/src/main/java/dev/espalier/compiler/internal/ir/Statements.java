package dev.espalier.compiler.internal.ir;

import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.not;
import static dev.espalier.compiler.internal.model.Expr.ref;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Builds statements, leaving out what is plainly empty or dead. */
public final class Statements {
  public static final Stmt NOTHING = new Stmt.Seq(List.of());

  /** Gives up the tick if a leaf has asked for a halt. */
  public static final Stmt CHECKPOINT =
      when(Inherited.HALT_REQUESTED, new Stmt.Return(Inherited.STOPPED));

  private static final Map<String, String> OPPOSITES =
      Map.of("<", ">=", "<=", ">", ">", "<=", ">=", "<");

  private Statements() {}

  public static Stmt seq(Stmt... statements) {
    return statements.length == 1 ? statements[0] : seq(List.of(statements));
  }

  public static Stmt seq(List<Stmt> statements) {
    List<Stmt> parts = new ArrayList<>();
    for (Stmt statement : statements) {
      if (statement instanceof Stmt.Seq) {
        parts.addAll(statement.parts());
      } else {
        parts.add(statement);
      }
      if (!parts.isEmpty() && parts.get(parts.size() - 1) instanceof Stmt.Jump) {
        break;
      }
    }
    return parts.isEmpty()
        ? NOTHING
        : parts.size() == 1 ? parts.get(0) : new Stmt.Seq(List.copyOf(parts));
  }

  public static Stmt when(Expr test, Stmt... then) {
    return either(test, seq(then), NOTHING);
  }

  public static Stmt either(Expr test, Stmt then, Stmt otherwise) {
    return new Stmt.If(test, then, otherwise);
  }

  public static Stmt run(Expr effect) {
    return new Stmt.Run(effect);
  }

  public static Stmt assign(Symbol variable, Expr value) {
    return run(binary(ref(variable), "=", value));
  }

  /** A block; its body is given the jump that leaves it. */
  public static Stmt block(String name, Function<Stmt, Stmt> body) {
    Label label = new Label(name);
    return new Stmt.Block(label, body.apply(new Stmt.Break(label)));
  }

  /** A loop; its body is given the jump that starts it again. */
  public static Stmt loop(String name, Function<Stmt, Stmt> body) {
    Label label = new Label(name);
    return new Stmt.Loop(label, body.apply(new Stmt.Continue(label)));
  }

  /** Goes to the case whose number is in the slot. */
  public static Stmt choose(Slot slot, List<Stmt> cases) {
    return switch (cases.size()) {
      case 1 -> cases.get(0);
      case 2 -> seq(when(isClear(slot), cases.get(0)), cases.get(1));
      default -> new Stmt.Switch(ref(slot), 0, cases);
    };
  }

  public static Stmt put(Slot slot, int value) {
    return assign(slot, slot.isFlag() ? literal(value != 0) : literal(value));
  }

  /** Stores a number that is known to fit. */
  public static Stmt store(Slot slot, Expr value) {
    boolean needsCast =
        !slot.isFlag()
            && !slot.type().equals(TypeName.INT)
            && !(value instanceof Expr.Ref ref
                && !(ref.symbol() instanceof Local || ref.symbol() instanceof Operation));
    return assign(slot, needsCast ? new Expr.Cast(slot.type(), value) : value);
  }

  public static Stmt set(Slot flag) {
    return put(flag, 1);
  }

  public static Stmt clear(Slot slot) {
    return put(slot, 0);
  }

  public static Stmt increment(Slot slot) {
    return run(new Expr.Postfix(ref(slot), "++"));
  }

  public static Expr is(Slot slot, int value) {
    return binary(ref(slot), "==", literal(value));
  }

  public static Expr isClear(Slot slot) {
    return slot.isFlag() ? not(ref(slot)) : is(slot, 0);
  }

  public static Expr isSet(Slot slot) {
    return not(isClear(slot));
  }

  /** The opposite of a test, as a person would write it. */
  public static Expr negate(Expr test) {
    if (test instanceof Expr.Binary both) {
      String opposite = OPPOSITES.get(both.operator());
      if (both.operator().equals("&&") || both.operator().equals("||")) {
        return binary(
            negate(both.left()), both.operator().equals("&&") ? "||" : "&&", negate(both.right()));
      } else if (opposite != null && isWhole(both.left()) && isWhole(both.right())) {
        // Only here is it sure that neither side is NaN.
        return binary(both.left(), opposite, both.right());
      }
    }
    return not(test);
  }

  private static boolean isWhole(Expr number) {
    Set<TypeName> whole = Set.of(TypeName.BYTE, TypeName.SHORT, TypeName.INT);
    if (number instanceof Expr.Ref ref) {
      Symbol symbol = ref.symbol();
      return symbol instanceof Constant
          || symbol instanceof Slot
          || ref.equals(Inherited.CHANGED_AT)
          || (symbol instanceof Field field && whole.contains(field.type()))
          || (symbol instanceof Local local && whole.contains(local.type()));
    }
    return number instanceof Expr.Binary sum
        ? isWhole(sum.left()) && isWhole(sum.right())
        : number instanceof Expr.Literal literal && literal.value() instanceof Integer;
  }

  /** Throws what this method of the runtime's {@code Faults} makes. */
  public static Stmt fault(String method, Expr... arguments) {
    return new Stmt.Throw(Expr.callStatic(Library.FAULTS, method, arguments));
  }
}
