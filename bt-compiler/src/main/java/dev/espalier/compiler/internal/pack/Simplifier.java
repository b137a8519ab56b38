package dev.espalier.compiler.internal.pack;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.model.Expr.not;

import dev.espalier.compiler.internal.ir.Constant;
import dev.espalier.compiler.internal.ir.Flow;
import dev.espalier.compiler.internal.ir.Program;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Rewrites jumps as the ifs and elses that a person would write, and drops what is never used. */
final class Simplifier {
  /** A label with more jumps than this stays, rather than nest one more if for each. */
  private static final int MAX_JUMPS_TO_NEST = 4;

  /** Two tests with more parts than this would not fit on a line. */
  private static final int MAX_PARTS_IN_A_TEST = 10;

  private final Flow flow;

  /** The jumps that are still written somewhere. */
  private final Set<Stmt> kept = new HashSet<>();

  private Simplifier(Stmt code) {
    flow = Flow.of(code);
  }

  /** The methods for every tick come first. */
  static Program simplify(Program program) {
    List<Routine> simple =
        program.routines().stream()
            .map(routine -> routine.withBody(simplify(routine.body())))
            .toList();
    Stream<Routine> called =
        new CallMap(program.withRoutines(simple))
            .reachable().stream().filter(routine -> !isOptional(routine));
    return program.withRoutines(called.sorted(Comparator.comparing(Routine::use)).toList());
  }

  static Stmt simplify(Stmt code) {
    Simplifier simplify = new Simplifier(code);
    return Flow.of(simplify.shape(simplify.flow.live(), Set.of())).live();
  }

  private static boolean isOptional(Routine routine) {
    return routine.name().equals("forget") && routine.body().equals(NOTHING);
  }

  /**
   * Reshapes code.
   *
   * @param implied the jumps that lead where running off the end of the code leads anyway
   */
  private Stmt shape(Stmt code, Set<Stmt> implied) {
    if (code instanceof Stmt.Jump) {
      if (implied.contains(code)) {
        return NOTHING;
      }
      kept.add(code);
      return code;
    } else if (code instanceof Stmt.Seq) {
      return shape(code.parts(), implied);
    } else if (code instanceof Stmt.If branch) {
      return simplest(
          branch.test(), shape(branch.then(), implied), shape(branch.otherwise(), implied));
    } else if (code instanceof Stmt.Block block) {
      Set<Stmt> atEnd = new HashSet<>(implied);
      atEnd.add(new Stmt.Break(block.label()));
      Stmt body = shape(block.body(), atEnd);
      return kept.contains(new Stmt.Break(block.label()))
          ? new Stmt.Block(block.label(), body)
          : body;
    } else if (code instanceof Stmt.Loop loop) {
      return new Stmt.Loop(
          loop.label(), shape(loop.body(), Set.of(new Stmt.Continue(loop.label()))));
    }
    return code.map(inner -> shape(inner, code instanceof Stmt.Let ? implied : Set.of()));
  }

  private Stmt shape(List<Stmt> parts, Set<Stmt> implied) {
    Deque<Stmt> rest = new ArrayDeque<>();
    Set<Stmt> next = implied;
    for (int i = parts.size() - 1; i >= 0; i--) {
      Stmt part = parts.get(i);
      Stmt shaped;
      if (part instanceof Stmt.If guard && leavesEarly(guard, implied, rest)) {
        shaped =
            simplest(guard.test(), shape(guard.then(), implied), Statements.seq(List.copyOf(rest)));
        rest.clear();
      } else {
        shaped = shape(part, next);
      }
      for (int j = shaped.parts().size() - 1; j >= 0; j--) {
        Stmt added = shaped.parts().get(j);
        rest.push(added);
        if (!(added instanceof Stmt.Comment)) {
          next = added instanceof Stmt.Jump ? Set.of(added) : Set.of();
        }
      }
    }
    return Statements.seq(List.copyOf(rest));
  }

  /** Whether the guard ends in a jump that an else would make needless. */
  private boolean leavesEarly(Stmt.If guard, Set<Stmt> implied, Deque<Stmt> rest) {
    List<Stmt> then = guard.then().parts();
    return guard.otherwise().isEmpty()
        && !then.isEmpty()
        && then.get(then.size() - 1) instanceof Stmt.Jump jump
        && implied.contains(jump)
        && (flow.uses(jump) <= MAX_JUMPS_TO_NEST
            || (rest.size() <= 2 && rest.peekLast() instanceof Stmt.Jump));
  }

  private static Stmt simplest(Expr test, Stmt then, Stmt otherwise) {
    if (isIdle(then) && isIdle(otherwise)) {
      return effectOf(test);
    } else if (isIdle(otherwise)) {
      return when(test, then);
    } else if (isIdle(then)) {
      return when(Statements.negate(test), otherwise);
    } else if (endsInJump(then)
        && (!endsInJump(otherwise) || then.parts().size() < otherwise.parts().size())) {
      return Statements.seq(when(test, then), otherwise);
    } else if (endsInJump(otherwise)) {
      return Statements.seq(when(Statements.negate(test), otherwise), then);
    }
    return test instanceof Expr.Prefix
        ? Statements.either(not(test), otherwise, then)
        : Statements.either(test, then, otherwise);
  }

  /** An if that holds only another is one with it. */
  private static Stmt when(Expr test, Stmt then) {
    if (onlyClears(then, test)) {
      return then;
    }
    return then instanceof Stmt.If inner
            && inner.otherwise().isEmpty()
            && inner.test().all().count() + test.all().count() <= MAX_PARTS_IN_A_TEST
        ? Statements.when(Expr.binary(test, "&&", inner.test()), inner.then())
        : Statements.when(test, then);
  }

  /** Whether the code does no more than clear the flag or cursor that the test finds set. */
  private static boolean onlyClears(Stmt code, Expr test) {
    Expr idle = Expr.ref(Constant.IDLE);
    if (test instanceof Expr.Binary isBusy
        && isBusy.operator().equals("!=")
        && isBusy.right().equals(idle)) {
      return code.equals(Statements.run(Expr.binary(isBusy.left(), "=", idle)));
    }
    return test instanceof Expr.Ref flag
        && code.equals(Statements.assign(flag.symbol(), Expr.literal(false)));
  }

  private static Stmt effectOf(Expr test) {
    if (test instanceof Expr.Prefix not && not.operator().equals("!")) {
      return effectOf(not.operand());
    } else if (test instanceof Expr.Call) {
      return Statements.run(test);
    }
    return test.contains(part -> part instanceof Expr.Call || part.writes())
        ? Statements.when(test)
        : NOTHING;
  }

  private static boolean isIdle(Stmt code) {
    return code.parts().stream().allMatch(Stmt.Comment.class::isInstance);
  }

  private static boolean endsInJump(Stmt code) {
    return code.parts().get(code.parts().size() - 1) instanceof Stmt.Jump;
  }
}
