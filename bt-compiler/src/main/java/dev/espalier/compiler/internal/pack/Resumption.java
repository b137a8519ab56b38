package dev.espalier.compiler.internal.pack;

import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.call;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.CodeSize;
import dev.espalier.compiler.internal.ir.Constant;
import dev.espalier.compiler.internal.ir.Flow;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Label;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the full code of a tick start at any point at which its {@link SteadyPath} can stop. Points
 * are numbered in the order of the code, so what is written before a point is skipped by one
 * comparison.
 */
final class Resumption {

  /** A method with no more code than this is written into its caller. */
  private static final int MAX_METHOD_BYTES = 1500;

  /** Code, and the first point in it or in what it calls. */
  private record Part(Stmt code, @Nullable Constant first) {}

  private final Map<String, Routine> numbered;
  private final Set<String> copied;
  private final Set<Constant> points;
  private final int earliest;
  private int loopDepth;
  private final List<Routine> methods = new ArrayList<>();

  private Resumption(Map<String, Routine> numbered, Set<String> copied, Set<Constant> points) {
    this.numbered = numbered;
    this.copied = copied;
    this.points = points;
    earliest = points.stream().mapToInt(Constant::value).min().orElse(0);
  }

  /** The full versions of the methods that were copied. */
  static List<Routine> of(
      String root, Map<String, Routine> numbered, Set<String> copied, Set<Constant> points) {
    Resumption resumption = new Resumption(numbered, copied, points);
    if (!points.isEmpty()) {
      resumption.methods.add(
          Routine.overriding(Inherited.RESUME, Library.STATUS, resumption.method(root).code));
    }
    return resumption.methods;
  }

  private Part method(String name) {
    return resume(Objects.requireNonNull(numbered.get(name)).body());
  }

  private Part resume(Stmt code) {
    if (code instanceof Stmt.Seq) {
      return resume(code.parts());
    } else if (code instanceof Stmt.Change change) {
      return new Part(Statements.NOTHING, points.contains(change.point()) ? change.point() : null);
    } else if (code instanceof Stmt.If branch) {
      Part then = resume(branch.then());
      Part otherwise = resume(branch.otherwise());
      boolean holdsAgain =
          readsOnlyState(branch.test(), null) && beginsWithPoint(branch.then().parts());
      Expr test =
          then.first == null || holdsAgain
              ? branch.test()
              : binary(isPast(then.first), "||", branch.test());
      test =
          otherwise.first == null
              ? test
              : binary(Statements.negate(isPast(otherwise.first)), "&&", test);
      return new Part(
          new Stmt.If(test, then.code, otherwise.code),
          then.first == null ? otherwise.first : then.first);
    } else if (code instanceof Stmt.Let let) {
      Part body = resume(let.body());
      Expr value = let.value();
      if (body.first != null) {
        Expr standIn = standIn(let.local().type());
        value =
            isEverAhead(body.first)
                ? new Expr.Conditional(isPast(body.first), standIn, value)
                : standIn;
      }
      return new Part(new Stmt.Let(let.local(), value, body.code), body.first);
    } else if (code instanceof Stmt.Block block) {
      Part body = resume(block.body());
      return new Part(new Stmt.Block(block.label(), body.code), body.first);
    } else if (code instanceof Stmt.Loop loop) {
      loopDepth++;
      Part body = resume(loop.body());
      loopDepth--;
      Stmt again = new Stmt.Continue(loop.label());
      return new Part(
          new Stmt.Loop(
              loop.label(),
              body.first == null
                  ? body.code
                  : skippingNothing(Statements.seq(body.code, again), again)),
          body.first);
    }
    return code instanceof Stmt.Dispatch dispatch ? resume(dispatch) : new Part(code, null);
  }

  private Part resume(List<Stmt> parts) {
    List<Stmt> code = new ArrayList<>();
    List<Stmt> pending = new ArrayList<>();
    Constant first = null;
    for (Stmt statement : parts) {
      Part part = resume(statement);
      if (part.first != null) {
        // The tests that the steady path has just passed give the same again.
        int skipped = pending.size();
        Local result = statement instanceof Stmt.Change change ? change.result() : null;
        while (skipped > 0
            && (pending.get(skipped - 1) instanceof Stmt.Comment
                || (statement instanceof Stmt.Change
                    && isExit(pending.get(skipped - 1), result)))) {
          skipped--;
        }
        if (skipped > 0) {

          code.add(
              isEverAhead(part.first)
                  ? Statements.when(
                      Statements.negate(isPast(part.first)),
                      Statements.seq(pending.subList(0, skipped)))
                  : Statements.NOTHING);
          pending.subList(0, skipped).clear();
        }
        first = first == null ? part.first : first;
      }
      pending.addAll(part.code.parts());
    }
    code.addAll(pending);
    return new Part(Statements.seq(code), first);
  }

  /**
   * The full code is kept in few methods. They are then too large for the JIT to copy into the
   * steady path.
   */
  private Part resume(Stmt.Dispatch dispatch) {
    String callee =
        dispatch.result() instanceof Expr.Call call
                && call.target() == null
                && copied.contains(call.method())
            ? call.method()
            : null;
    Part called = callee == null ? null : method(callee);
    Map<Expr, Stmt> jumps = new LinkedHashMap<>();
    Map<Label, Stmt> handlers = new LinkedHashMap<>();
    Deque<Stmt> skips = new ArrayDeque<>();
    Constant first = called == null ? null : called.first;
    for (Map.Entry<Expr, Stmt> each : dispatch.cases().entrySet()) {
      Part then = resume(each.getValue());
      Label label = new Label(name(callee, each.getKey()));
      jumps.put(each.getKey(), new Stmt.Break(label));
      handlers.put(label, then.code);
      if (then.first != null) {
        skips.push(Statements.when(isPast(then.first), new Stmt.Break(label)));
        first = first == null ? then.first : first;
      }
    }
    Stmt code = new Stmt.Dispatch(dispatch.local(), dispatch.result(), jumps);
    if (callee != null && called != null && CodeSize.of(called.code) <= MAX_METHOD_BYTES) {
      code = returningTo(called.code, jumps);
    } else if (callee != null && called != null) {
      Routine method =
          Routine.of(
              callee.replaceFirst("tick", Inherited.RESUME),
              Routine.Use.CHANGE,
              Library.STATUS,
              called.code);
      methods.add(method);
      code = new Stmt.Dispatch(dispatch.local(), method.invoke(), jumps);
    }
    code = Statements.seq(Statements.seq(List.copyOf(skips)), code);
    for (Map.Entry<Label, Stmt> handler : handlers.entrySet()) {
      code = new Stmt.Join(handler.getKey(), code, handler.getValue());
    }
    return new Part(code, first);
  }

  private static String name(@Nullable String callee, Expr result) {
    String subtree = callee == null ? "node" : callee.substring("tick".length());
    return Character.toLowerCase(subtree.charAt(0))
        + subtree.substring(1)
        + "Gives"
        + ((Expr.Ref) result).symbol().name().charAt(0)
        + ((Expr.Ref) result).symbol().name().substring(1).toLowerCase(Locale.ROOT);
  }

  private static Stmt returningTo(Stmt code, Map<Expr, Stmt> jumps) {
    return code instanceof Stmt.Return exit
        ? Objects.requireNonNull(jumps.get(exit.value()))
        : code.map(inner -> returningTo(inner, jumps));
  }

  private static Stmt skippingNothing(Stmt code, Stmt again) {
    return code.equals(again)
        ? Statements.seq(Statements.run(binary(Inherited.CHANGED_AT, "=", literal(0))), again)
        : code.map(inner -> skippingNothing(inner, again));
  }

  /** Whether the code before a point ever runs. Only a loop leads back before the first. */
  private boolean isEverAhead(Constant point) {
    return point.value() > earliest || loopDepth > 0;
  }

  private static Expr isPast(Constant point) {
    return binary(Inherited.CHANGED_AT, ">=", ref(point));
  }

  /** For a variable that was set before the point. Only an action's result is read behind one. */
  private static Expr standIn(TypeName type) {
    if (type.equals(Library.STATUS)) {
      return call(null, "changedResult");
    }
    return type.equals(TypeName.BOOLEAN)
        ? literal(false)
        : new Expr.Cast(type, literal(type.isPrimitive() ? 0 : null));
  }

  private boolean beginsWithPoint(List<Stmt> parts) {
    return parts.stream()
        .dropWhile(part -> isExit(part, null))
        .findFirst()
        .filter(part -> part instanceof Stmt.Change change && points.contains(change.point()))
        .isPresent();
  }

  /** Whether it is a test of the tree's state, or of this result, that leaves if it holds. */
  private static boolean isExit(Stmt code, @Nullable Local result) {
    return code instanceof Stmt.If test
        && test.otherwise().isEmpty()
        && readsOnlyState(test.test(), result)
        && !Flow.of(test.then()).completes();
  }

  private static boolean readsOnlyState(Expr test, @Nullable Local result) {
    return test.all()
        .allMatch(
            part ->
                part instanceof Expr.Ref ref
                    ? ref.symbol() instanceof Local local
                        ? local.equals(result)
                        : !ref.symbol().equals(Symbol.ROBOT) && !ref.equals(Inherited.CHANGED_AT)
                    : !part.writes()
                        && (part instanceof Expr.Binary || part instanceof Expr.Prefix));
  }
}
