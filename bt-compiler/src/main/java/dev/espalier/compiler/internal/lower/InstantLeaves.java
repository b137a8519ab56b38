package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.CHECKPOINT;
import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.fault;
import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.call;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.not;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Library;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Leaves that end in the call. */
public final class InstantLeaves {
  private InstantLeaves() {}

  public static Stmt condition(NodeLowering site) {
    Leaf leaf = site.detail(Leaf.class);
    return seq(CHECKPOINT, settle(site, leaf, code(site, leaf, leaf.code())));
  }

  public static Stmt action(NodeLowering site) {
    Leaf leaf = site.detail(Leaf.class);
    Invocation invocation = invocation(site, leaf);
    Stmt guards = new Guards(site, leaf, invocation).atStart(() -> site.exit(FAILURE));
    Expr call = callOf(site, leaf, invocation);
    Stmt takeOver = site.lowering.takeovers.beforeStart(site.at);
    Stmt receiver = invocation == null ? NOTHING : invocation.readReceiver();
    Stmt arguments = invocation == null ? NOTHING : invocation.readArguments();
    Stmt check = guards.isEmpty() ? NOTHING : CHECKPOINT;
    return seq(takeOver, receiver, guards, check, arguments, settle(site, leaf, call));
  }

  /** The call of an onEnd, which has no result. */
  public static Stmt cleanUp(NodeLowering site) {
    Leaf leaf = site.detail(Leaf.class);
    Invocation invocation = invocation(site, leaf);
    Stmt call = run(callOf(site, leaf, invocation));
    Guards guards = new Guards(site, leaf, invocation);
    return invocation == null
        ? guards.around(call)
        : seq(invocation.readReceiver(), guards.around(seq(invocation.readArguments(), call)));
  }

  /** A receiver that can change is read once, for both the guards and the call. */
  private static @Nullable Invocation invocation(NodeLowering site, Leaf leaf) {
    return leaf.rechecks().stream()
            .anyMatch(recheck -> recheck.guard().owner() == Contract.Owner.MOVING_RECEIVER)
        ? new Invocation(site, leaf)
        : null;
  }

  private static Expr callOf(NodeLowering site, Leaf leaf, @Nullable Invocation invocation) {
    return invocation == null
        ? code(site, leaf, leaf.code())
        : invocation.guarded(invocation.plainCall(), typeOf(leaf));
  }

  /** Makes the call, and ends the node with its result. */
  private static Stmt settle(NodeLowering site, Leaf leaf, Expr call) {
    if (leaf.result() == Leaf.Result.NOTHING) {
      return seq(run(call), site.exit(SUCCESS));
    } else if (leaf.result() == Leaf.Result.BOOLEAN) {
      return decide(site, call);
    }
    Local status = site.status();
    Expr kind = literal(site.traits().word());
    Stmt undecided = fault("undecided", kind, site.name(), ref(status));
    Stmt fail = when(binary(ref(status), "==", Inherited.result(FAILURE)), site.exit(FAILURE));
    Stmt check = when(binary(ref(status), "!=", Inherited.result(SUCCESS)), undecided);
    return new Stmt.Let(status, call, seq(fail, check, site.exit(SUCCESS)));
  }

  /** The expression that runs an instant leaf by this code. */
  static Expr code(NodeLowering site, Leaf leaf, Expr written) {
    TypeName type = typeOf(leaf);
    Expr code = site.leafCall(site.values.of(written, type));
    return leaf.throwsChecked() ? blamed(site, leaf.name(), code, type, Inherited.THROWN) : code;
  }

  private static TypeName typeOf(Leaf leaf) {
    return switch (leaf.result()) {
      case NOTHING -> TypeName.VOID;
      case BOOLEAN -> TypeName.BOOLEAN;
      default -> Library.STATUS;
    };
  }

  /** The code in a method that wraps a checked exception with the name of its source. */
  static Expr blamed(NodeLowering site, String name, Expr code, TypeName type, Expr thrown) {
    ProgramBuilder program = site.lowering.program;
    Stmt body = type.equals(TypeName.VOID) ? run(code) : new Stmt.Return(code);
    Stmt onThrow = fault("callThrew", literal(name), thrown);
    String method = program.names.method("call", site.at);
    return program
        .add(new Routine(method, type, List.of(), body, Routine.Use.TICK, onThrow))
        .invoke();
  }

  /** Ends the node by a test. */
  public static Stmt decide(NodeLowering site, Expr test) {
    return seq(when(not(test), site.exit(FAILURE)), site.exit(SUCCESS));
  }
}
