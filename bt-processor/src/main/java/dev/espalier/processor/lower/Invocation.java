package dev.espalier.processor.lower;

import static dev.espalier.processor.ir.Statements.assign;
import static dev.espalier.processor.ir.Statements.run;
import static dev.espalier.processor.ir.Statements.seq;
import static dev.espalier.processor.ir.Statements.when;
import static dev.espalier.processor.model.Expr.binary;
import static dev.espalier.processor.model.Expr.callStatic;
import static dev.espalier.processor.model.Expr.literal;
import static dev.espalier.processor.model.Expr.ref;

import com.palantir.javapoet.TypeName;
import dev.espalier.processor.ir.Field;
import dev.espalier.processor.ir.Inherited;
import dev.espalier.processor.ir.Stmt;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Leaf;
import dev.espalier.processor.model.Library;
import java.util.ArrayList;
import java.util.List;

/** The receiver and arguments of a long action, copied where its hooks need them as they were. */
final class Invocation {
  private final Site site;
  private final Leaf leaf;
  private final Expr receiver;
  private final List<Expr> arguments = new ArrayList<>();
  private final List<Stmt> argumentCopies = new ArrayList<>();
  private final List<Stmt> receiverCopy = new ArrayList<>();

  Invocation(Site site, Leaf leaf) {
    this.site = site;
    this.leaf = leaf;
    List<Leaf.Operand> operands = leaf.operands();
    boolean outlivesCall = !leaf.result().isJob() || !leaf.hooks().equals(Leaf.Hooks.NONE);
    receiver = operand(operands.get(0), "receiver", outlivesCall, receiverCopy);
    for (Leaf.Operand argument : operands.subList(1, operands.size())) {
      arguments.add(operand(argument, "argument", leaf.hooks().takeArguments(), argumentCopies));
    }
  }

  private Expr operand(Leaf.Operand operand, String role, boolean isKept, List<Stmt> copies) {
    Expr value = site.user(operand.value());
    if (operand.fixed() || !isKept) {
      return value;
    }
    Field copy = site.field(role, operand.type());
    copies.add(assign(copy, guarded(value, operand.type())));
    return ref(copy);
  }

  Expr receiver() {
    return receiver;
  }

  /** An action must not start on null, where each of the hooks that it then owed would throw. */
  Stmt readReceiver() {
    boolean mayBeNull = !receiver.equals(Expr.robot()) && !(receiver instanceof Expr.TypeRef);
    if (!mayBeNull || leaf.hooks().equals(Leaf.Hooks.NONE)) {
      return seq(receiverCopy);
    }
    return seq(
        seq(receiverCopy),
        when(
            binary(receiver, "==", literal(null)),
            new Stmt.Throw(callStatic(Library.FAULTS, "noReceiver", site.name()))));
  }

  Stmt readArguments() {
    return seq(argumentCopies);
  }

  /** The call itself, before any wrapping of exceptions. */
  Expr plainCall() {
    return new Expr.Call(receiver, ((Expr.Call) leaf.code()).method(), List.copyOf(arguments));
  }

  Expr guarded(Expr code, TypeName type) {
    return leaf.throwsChecked()
        ? InstantLeaves.blamed(site, leaf.name(), code, type, Inherited.THROWN)
        : code;
  }

  List<Stmt> hooks(List<Leaf.Hook> hooks) {
    return hooks.stream().map(this::hook).toList();
  }

  private Stmt hook(Leaf.Hook hook) {
    Expr target = hook.staticOwner() == null ? receiver : new Expr.TypeRef(hook.staticOwner());
    Expr code =
        new Expr.Call(
            target, hook.method(), hook.takesArguments() ? List.copyOf(arguments) : List.of());
    return run(
        hook.throwsChecked()
            ? InstantLeaves.blamed(
                site,
                hook.method() + "\" of \"" + leaf.name(),
                code,
                TypeName.VOID,
                Inherited.THROWN)
            : code);
  }
}
