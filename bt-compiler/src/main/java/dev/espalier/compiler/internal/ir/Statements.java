package dev.espalier.compiler.internal.ir;

import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.not;
import static dev.espalier.compiler.internal.model.Expr.ref;

import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Builds statements, leaving out what is plainly empty or dead. */
public final class Statements {
  public static final Stmt NOTHING = new Stmt.Seq(List.of());

  /** Gives up the tick if a leaf has asked for a halt. */
  public static final Stmt CHECKPOINT =
      when(isSet(Inherited.HALT_REQUESTED), new Stmt.Return(Inherited.STOPPED));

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

  /** Takes the jump for the value that a call returns. The last jump needs no test. */
  public static Stmt dispatch(Local result, Expr call, Map<Expr, Stmt> jumps) {
    List<Stmt> tests = new ArrayList<>();
    for (Map.Entry<Expr, Stmt> jump : jumps.entrySet()) {
      Expr isDue = binary(ref(result), "==", jump.getKey());
      tests.add(tests.size() == jumps.size() - 1 ? jump.getValue() : when(isDue, jump.getValue()));
    }
    return new Stmt.Let(result, call, seq(tests));
  }

  public static Stmt put(Slot.Bits... bits) {
    return put(List.of(bits));
  }

  public static Stmt put(List<Slot.Bits> bits) {
    return bits.isEmpty() ? NOTHING : new Stmt.Put(bits);
  }

  public static Stmt set(Slot flag) {
    return put(flag.at(1));
  }

  public static Stmt clear(Slot slot) {
    return put(slot.at(0));
  }

  public static Stmt increment(Slot slot) {
    return new Stmt.Increment(slot);
  }

  public static Expr is(Slot.Bits... bits) {
    return ref(new Slot.Match(List.of(bits)));
  }

  public static Expr isClear(Slot slot) {
    return is(slot.at(0));
  }

  public static Expr isSet(Slot slot) {
    return not(isClear(slot));
  }

  /** Throws what this method of the runtime's {@code Faults} makes. */
  public static Stmt fault(String method, Expr... arguments) {
    return new Stmt.Throw(Expr.callStatic(Library.FAULTS, method, arguments));
  }
}
