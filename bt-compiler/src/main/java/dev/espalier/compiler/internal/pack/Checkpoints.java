package dev.espalier.compiler.internal.pack;

import dev.espalier.compiler.internal.ir.Flow;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Label;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Program;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.SourceFacts;
import dev.espalier.compiler.internal.model.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Drops each test for a requested halt where no code that could ask for one has run since the last.
 */
final class Checkpoints {
  private static final Stmt GIVE_UP = new Stmt.Return(Inherited.STOPPED);
  private static final Set<Expr> HELPERS =
      Set.of(Inherited.DICE, new Expr.TypeRef(Library.FAULTS), new Expr.TypeRef(Library.AMOUNTS));

  private final CallMap calls;
  private final SourceFacts facts;

  /** The methods during which a halt may be requested. */
  private final Set<String> asking = new HashSet<>();

  /** A clock is the user's code too, and is read before the root's tick. */
  private final boolean readsClock;

  private final boolean mayEverBeRequested;
  private final Map<String, Routine> done = new HashMap<>();
  private final Set<String> begun = new HashSet<>();

  /** The methods that are known never to give up. */
  private final Set<String> unstoppable = new HashSet<>();

  private Checkpoints(Program program, SourceFacts facts) {
    this.facts = facts;
    calls = new CallMap(program);
    calls.reachable().stream()
        .filter(routine -> asks(routine.code()))
        .toList()
        .forEach(this::noteAsking);
    Set<Symbol> symbols = program.symbols();
    readsClock =
        Stream.of(Inherited.NOW, Inherited.NEST)
            .anyMatch(time -> symbols.contains(((Expr.Ref) time).symbol()));
    mayEverBeRequested =
        readsClock || asking.contains(program.root()) || asking.contains("haltAll");
  }

  static Program prune(Program program, SourceFacts facts) {
    Checkpoints checkpoints = new Checkpoints(program, facts);
    List<Routine> routines = new ArrayList<>();
    for (Routine routine : checkpoints.calls.reachable()) {
      routines.add(
          checkpoints.pruned(
              routine,
              routine.name().equals(program.root())
                  ? checkpoints.readsClock
                  : checkpoints.mayEverBeRequested));
    }
    return program.withRoutines(routines);
  }

  private void noteAsking(Routine routine) {
    if (asking.add(routine.name())) {
      calls.callersOf(routine).forEach(this::noteAsking);
    }
  }

  private boolean asks(Stmt code) {
    return code.all(Expr.class).anyMatch(this::asks);
  }

  /**
   * Whether this expression itself, apart from its operands, may run code that is not known to be
   * quiet.
   */
  private boolean asks(Expr expr) {
    if (expr instanceof Expr.Call call) {
      Expr target = call.target();
      if (target == null) {
        return calls.calledBy(call) == null || asking.contains(call.method());
      }
      return !HELPERS.contains(target)
          && !(target.equals(Expr.robot()) && facts.isQuiet(call.method()));
    }
    // A static field may set off its class's initializer, and a plus may call toString().
    return expr instanceof Expr.New
        || (expr instanceof Expr.Member member && member.target() instanceof Expr.TypeRef)
        || (expr instanceof Expr.Binary sum && sum.operator().startsWith("+") && !isOffset(sum));
  }

  /** As the shared code of a subtree adds to a position. */
  private static boolean isOffset(Expr.Binary sum) {
    return sum.left() instanceof Expr.Ref ref
        && ref.symbol() instanceof Local local
        && local.type().isPrimitive()
        && sum.right() instanceof Expr.Literal offset
        && offset.value() instanceof Integer;
  }

  private Routine pruned(Routine routine, boolean mayBeRequested) {
    if (begun.add(routine.name())) {
      Walk walk = new Walk(mayBeRequested);
      Stmt body = Flow.of(walk.prune(routine.body())).live();
      if (routine.onThrow() == null && !Flow.of(body).jumps().contains(GIVE_UP)) {
        unstoppable.add(routine.name());
      }
      done.put(routine.name(), routine.withBody(body));
    }
    return done.getOrDefault(routine.name(), routine);
  }

  /** Goes through one method in the order in which it runs. */
  private final class Walk {
    private final Set<Label> requestedAt = new HashSet<>();
    private boolean mayBeRequested;

    Walk(boolean mayBeRequested) {
      this.mayBeRequested = mayBeRequested;
    }

    Stmt prune(Stmt code) {
      if (code.equals(Statements.CHECKPOINT)) {
        Stmt kept = mayBeRequested ? code : Statements.NOTHING;
        mayBeRequested = false;
        return kept;
      } else if (code instanceof Stmt.If branch) {
        Expr test = prune(branch.test());
        List<Stmt> sides = alternatives(List.of(branch.then(), branch.otherwise()), false);
        return new Stmt.If(test, sides.get(0), sides.get(1));
      } else if (code instanceof Stmt.Switch choice) {
        return new Stmt.Switch(
            prune(choice.subject()),
            choice.first(),
            alternatives(choice.cases(), true),
            choice.names());
      } else if (code instanceof Stmt.Dispatch dispatch) {
        return prune(dispatch);
      } else if (code instanceof Stmt.Join join) {
        Stmt body = prune(join.body());
        mayBeRequested = requestedAt.contains(join.label());
        return new Stmt.Join(join.label(), body, prune(join.handler()));
      }
      mayBeRequested |= code instanceof Stmt.Loop && asks(code);
      Stmt pruned =
          code instanceof Stmt.Let let
              ? new Stmt.Let(let.local(), prune(let.value()), prune(let.body()))
              : code.map(this::prune, this::prune);
      if (code instanceof Stmt.Break jump && mayBeRequested) {
        requestedAt.add(jump.label());
      }
      mayBeRequested =
          code instanceof Stmt.Block block
              ? mayBeRequested || requestedAt.contains(block.label())
              : mayBeRequested && !(code instanceof Stmt.Jump);
      return pruned;
    }

    private Stmt prune(Stmt.Dispatch dispatch) {
      Expr result = prune(dispatch.result());
      Routine callee = calls.calledBy(result);
      Map<Expr, Stmt> cases = new LinkedHashMap<>(dispatch.cases());
      if (callee != null && unstoppable.contains(callee.name())) {
        cases.remove(Inherited.STOPPED);
      }
      Iterator<Stmt> pruned = alternatives(List.copyOf(cases.values()), false).iterator();
      cases.replaceAll((key, code) -> pruned.next());
      return new Stmt.Dispatch(dispatch.local(), result, cases);
    }

    private List<Stmt> alternatives(List<Stmt> all, boolean fallThrough) {
      boolean before = mayBeRequested;
      boolean after = false;
      List<Stmt> pruned = new ArrayList<>();
      for (Stmt code : all) {
        mayBeRequested = before || (fallThrough && mayBeRequested);
        pruned.add(prune(code));
        after |= mayBeRequested;
      }
      mayBeRequested = after;
      return pruned;
    }

    private Expr prune(Expr expr) {
      if (expr instanceof Expr.Binary either
          && either.operator().equals("||")
          && either.right().equals(Inherited.HALT_REQUESTED)
          && !mayBeRequested) {
        return either.left();
      }
      Expr pruned = expr.mapOperands(this::prune);
      Routine callee = calls.calledBy(expr);
      if (callee != null) {
        pruned(callee, calls.callersOf(callee).size() == 1 ? mayBeRequested : mayEverBeRequested);
      }
      mayBeRequested |= asks(expr);
      return pruned;
    }
  }
}
