package dev.espalier.compiler.internal.witness;

import dev.espalier.compiler.internal.ir.Constant;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Lowered;
import dev.espalier.compiler.internal.ir.Operation;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Runs lowered code on many states at once. The {@link Environment} decides what probes do. */
final class IrInterpreter {
  /** Where a returned value waits for its caller. */
  private static final Symbol RESULT = new Symbol.Name("result");

  /** Not zero while a halt runs clean-ups. */
  static final Symbol HALTING = new Symbol.Name("halting");

  /** A Status, and the result of a method, is its index here. */
  static final List<String> RESULTS =
      Stream.concat(Stream.of(Outcome.values()).map(Outcome::name), Stream.of("STOPPED")).toList();

  private static final Stmt RETURN = new Stmt.Return(Expr.ref(RESULT));

  /** Takes each state that an expression can lead to, with the value there. */
  interface Sink {
    void accept(SearchState state, long value);
  }

  private final Environment environment;
  private final SearchBudget budget;
  private final Map<String, Routine> routines = new HashMap<>();

  IrInterpreter(Lowered lowered, Environment environment, SearchBudget budget) {

    this.environment = environment;
    this.budget = budget;
    lowered.program().routines().forEach(routine -> routines.put(routine.name(), routine));
  }

  void invoke(String name, List<Long> arguments, SearchState caller, Sink sink) {
    Routine routine = Objects.requireNonNull(routines.get(name), name);
    SearchState entered = routine.use() == Routine.Use.HALT ? caller.with(HALTING, 1) : caller;
    for (int i = 0; i < arguments.size(); i++) {
      entered = entered.with(routine.parameters().get(i), arguments.get(i));
    }
    Map<Stmt, StateSet> jumps = new LinkedHashMap<>();
    StateSet ended = run(routine.body(), new StateSet().add(entered), jumps);
    for (SearchState state : ended.addAll(jumps.getOrDefault(RETURN, new StateSet())).states()) {
      SearchState after = state.with(RESULT, 0).with(HALTING, caller.get(HALTING));
      for (Local parameter : routine.parameters()) {
        after = after.with(parameter, caller.get(parameter));
      }
      sink.accept(after, state.get(RESULT));
    }
  }

  /** The states that run off the end; the others wait with their jumps. */
  private StateSet run(Stmt code, StateSet arriving, Map<Stmt, StateSet> jumps) {
    if (arriving.isEmpty() || code instanceof Stmt.Comment) {
      return arriving;
    }
    StateSet states = budget.admit(arriving);
    if (code instanceof Stmt.Seq) {
      for (Stmt part : code.parts()) {
        states = run(part, states, jumps);
      }
      return states;
    } else if (code instanceof Stmt.Block block) {
      return run(block.body(), states, jumps).addAll(land(new Stmt.Break(block.label()), jumps));
    } else if (code instanceof Stmt.Join join) {
      run(join.body(), states, jumps);
      return run(join.handler(), land(new Stmt.Break(join.label()), jumps), jumps);
    } else if (code instanceof Stmt.Loop loop) {
      while (!states.isEmpty()) {
        states =
            run(loop.body(), states, jumps).addAll(land(new Stmt.Continue(loop.label()), jumps));
      }
      return states;
    } else if (code instanceof Stmt.If branch) {
      Map<Long, StateSet> sides = split(branch.test(), states);
      return run(branch.then(), sides.getOrDefault(1L, new StateSet()), jumps)
          .addAll(run(branch.otherwise(), sides.getOrDefault(0L, new StateSet()), jumps));
    } else if (code instanceof Stmt.Switch choice) {
      Map<Long, StateSet> entries = split(choice.subject(), states);
      StateSet falling = new StateSet();
      for (int i = 0; i < choice.cases().size(); i++) {
        falling.addAll(entries.getOrDefault((long) i, new StateSet()));
        falling = run(choice.cases().get(i), falling, jumps);
      }
      return falling;
    } else if (code instanceof Stmt.Dispatch dispatch) {
      Map<Long, StateSet> results = split(dispatch.result(), states);
      dispatch
          .cases()
          .forEach(
              (key, then) ->
                  run(
                      then,
                      results.getOrDefault(
                          read(((Expr.Ref) key).symbol(), SearchState.START), new StateSet()),
                      jumps));
      return new StateSet();
    } else if (code instanceof Stmt.Let let) {
      return let(let, states, jumps);
    }
    StateSet after = new StateSet();
    states.states().forEach(state -> step(code, state, after::add));
    if (code instanceof Stmt.Jump) {
      jumps.merge(code instanceof Stmt.Return ? RETURN : code, after, StateSet::addAll);
      return new StateSet();
    }
    return after;
  }

  private static StateSet land(Stmt jump, Map<Stmt, StateSet> jumps) {
    return Objects.requireNonNullElseGet(jumps.remove(jump), StateSet::new);
  }

  private Map<Long, StateSet> split(Expr subject, StateSet states) {
    Map<Long, StateSet> byValue = new HashMap<>();
    Sink sort = (after, value) -> byValue.computeIfAbsent(value, key -> new StateSet()).add(after);
    states.states().forEach(state -> evaluate(subject, state, sort));
    return byValue;
  }

  private StateSet let(Stmt.Let let, StateSet states, Map<Stmt, StateSet> jumps) {
    StateSet entered = new StateSet();
    Sink enter = (after, value) -> entered.add(after.with(let.local(), value));
    states.states().forEach(state -> evaluate(let.value(), state, enter));
    UnaryOperator<StateSet> leave =
        inside -> {
          StateSet outside = new StateSet();
          inside.states().forEach(state -> outside.add(state.with(let.local(), 0)));
          return outside;
        };
    Map<Stmt, StateSet> inner = new LinkedHashMap<>();
    StateSet ended = run(let.body(), entered, inner);
    inner.forEach((jump, inside) -> jumps.merge(jump, leave.apply(inside), StateSet::addAll));
    return leave.apply(ended);
  }

  private void step(Stmt code, SearchState state, Consumer<SearchState> next) {
    if (code instanceof Stmt.Run run) {
      evaluate(run.effect(), state, (after, value) -> next.accept(after));
    } else if (code instanceof Stmt.Return exit) {
      evaluate(exit.value(), state, (after, value) -> next.accept(after.with(RESULT, value)));
    } else if (!(code instanceof Stmt.Throw)) {
      next.accept(state);
    }
  }

  void evaluate(Expr expr, SearchState state, Sink sink) {
    if (expr instanceof Expr.Ref ref && ref.symbol() instanceof Operation operation) {
      environment.perform(operation, state, sink);
    } else if (expr instanceof Expr.Ref ref) {
      sink.accept(state, read(ref.symbol(), state));
    } else if (expr instanceof Expr.Literal literal) {
      long other = literal.value() instanceof Boolean flag ? bit(flag) : -1;
      sink.accept(state, literal.value() instanceof Number number ? number.longValue() : other);
    } else if (expr instanceof Expr.Cast cast) {
      evaluate(cast.operand(), state, sink);
    } else if (expr instanceof Expr.Prefix not) {
      evaluate(not.operand(), state, (after, value) -> sink.accept(after, 1 - value));
    } else if (expr instanceof Expr.Postfix step && step.operand() instanceof Expr.Ref variable) {
      int change = step.operator().equals("++") ? 1 : -1;
      sink.accept(state.with(variable.symbol(), state.get(variable.symbol()) + change), 0);
    } else if (expr instanceof Expr.Binary binary) {
      evaluate(
          binary.left(),
          state,
          (between, left) -> {
            if (binary.operator().equals(left == 0 ? "&&" : "||")) {
              sink.accept(between, left);
            } else {
              evaluate(
                  binary.right(),
                  between,
                  (after, right) -> {
                    long value = apply(left, binary.operator(), right);
                    sink.accept(
                        binary.assigns()
                            ? after.with(((Expr.Ref) binary.left()).symbol(), value)
                            : after,
                        value);
                  });
            }
          });
    } else if (expr instanceof Expr.Call call && call.target() == null) {
      List<Long> arguments = new ArrayList<>();
      call.arguments()
          .forEach(argument -> evaluate(argument, state, (after, value) -> arguments.add(value)));
      invoke(call.method(), arguments, state, sink);
    } else {
      environment.perform((Expr.Call) expr, state, sink);
    }
  }

  private static long read(Symbol symbol, SearchState state) {
    if (symbol instanceof Constant constant) {
      return constant.value();
    }
    return symbol instanceof Symbol.Name name && RESULTS.contains(name.name())
        ? RESULTS.indexOf(name.name())
        : state.get(symbol);
  }

  private static long apply(long left, String operator, long right) {
    return switch (operator) {
      case "=", "&&", "||" -> right;
      case "|=" -> left | right;
      case "+" -> left + right;
      case "*" -> left * right;
      case "-" -> left - right;
      case "==" -> bit(left == right);
      case "!=" -> bit(left != right);
      case "<" -> bit(left < right);
      case "<=" -> bit(left <= right);
      case ">" -> bit(left > right);
      case ">=" -> bit(left >= right);
      default -> throw new IllegalArgumentException(operator);
    };
  }

  private static long bit(boolean value) {
    return value ? 1 : 0;
  }
}
