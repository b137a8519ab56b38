package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.assign;
import static dev.espalier.compiler.internal.ir.Statements.fault;
import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An action's receiver and arguments, copied where its hooks or guards need them as they were. */
final class Invocation {
  private final NodeLowering site;
  private final Leaf leaf;
  private final Expr receiver;
  private final List<Expr> arguments = new ArrayList<>();

  /** What a start hook has claimed by its arguments, the other hooks must release by the same. */
  private final List<Expr> argumentsForHooks = new ArrayList<>();

  private final Map<Expr, Symbol> parts = new HashMap<>();
  private final List<Stmt> receiverCopy = new ArrayList<>();
  private final List<Stmt> argumentCopies = new ArrayList<>();
  private final List<Stmt> copiesForHooks = new ArrayList<>();

  Invocation(NodeLowering site, Leaf leaf) {
    this.site = site;
    this.leaf = leaf;
    List<Leaf.Operand> operands = leaf.operands();
    for (Expr.Part part : PartReads.toReadFirst(leaf.code())) {
      // The part on which the action runs stays, for its arguments too.
      Field copy = site.field("part", part.type());
      (operands.get(0).value().contains(part::equals) ? receiverCopy : argumentCopies)
          .add(assign(copy, site.values.of(part.value(), parts)));
      parts.put(part, copy);
    }
    boolean outlivesCall =
        !leaf.result().isJob()
            || !leaf.hooks().equals(Leaf.Hooks.NONE)
            || !leaf.rechecks().isEmpty();
    receiver = operand(operands.get(0), "receiver", outlivesCall, receiverCopy);
    boolean claims = leaf.hooks().onStart().stream().anyMatch(Leaf.Hook::takesArguments);
    for (Leaf.Operand operand : operands.subList(1, operands.size())) {
      Expr argument = operand(operand, "argument", leaf.hooks().takeArguments(), argumentCopies);
      arguments.add(argument);
      if (claims && !operand.fixed()) {
        Field first = site.field("firstArgument", operand.type());
        copiesForHooks.add(assign(first, argument));
        argumentsForHooks.add(ref(first));
      } else {
        argumentsForHooks.add(argument);
      }
    }
  }

  private Expr operand(Leaf.Operand operand, String role, boolean isKept, List<Stmt> copies) {
    Expr value = site.values.of(operand.value(), parts);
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
        when(binary(receiver, "==", literal(null)), fault("noReceiver", site.name())));
  }

  Stmt readArguments() {
    return seq(argumentCopies);
  }

  /** The same at the start, for the hooks too. */
  Stmt readFirstArguments() {
    return seq(readArguments(), seq(copiesForHooks));
  }

  /** Whether {@link #readArguments} must run just once for each call. */
  boolean readingHasEffects() {
    return !argumentCopies.isEmpty()
        && leaf.operands().stream().skip(1).anyMatch(Leaf.Operand::mayHaveEffects);
  }

  /** The call itself, before any wrapping of exceptions. */
  Expr plainCall() {
    Expr.Call call = (Expr.Call) leaf.code();
    return site.leafCall(
        new Expr.Call(receiver, call.method(), List.copyOf(arguments), call.typeArguments()));
  }

  Expr guarded(Expr code, TypeName type) {
    return leaf.throwsChecked()
        ? InstantLeaves.blamed(site, leaf.name(), code, type, Inherited.THROWN)
        : code;
  }

  Stmt hook(Leaf.Hook hook) {
    Expr target = hook.staticOwner() == null ? receiver : new Expr.TypeRef(hook.staticOwner());
    List<Expr> passed = hook.takesArguments() ? List.copyOf(argumentsForHooks) : List.of();
    Expr code = new Expr.Call(target, hook.method(), passed);
    String name = hook.method() + "\" of \"" + leaf.name();
    return run(
        hook.throwsChecked()
            ? InstantLeaves.blamed(site, name, code, TypeName.VOID, Inherited.THROWN)
            : code);
  }
}
