package dev.espalier.processor.witness;

import dev.espalier.processor.ir.Constant;
import dev.espalier.processor.ir.Lowered;
import dev.espalier.processor.ir.Routine;
import dev.espalier.processor.ir.Slot;
import dev.espalier.processor.ir.Stmt;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Outcome;
import dev.espalier.processor.model.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Runs lowered code on many worlds at once. What the probes do is up to the {@link Stage}. */
final class Machine {
  /** Where a returned value waits for its caller. */
  private static final Symbol RESULT = new Symbol.Name("result");

  /** Not zero while a halt runs clean-ups. */
  static final Symbol HALTING = new Symbol.Name("halting");

  /** A Status, and the result of a method, is its index here. */
  static final List<String> RESULTS =
      Stream.concat(Stream.of(Outcome.values()).map(Outcome::name), Stream.of("STOPPED")).toList();

  private static final Stmt RETURN = new Stmt.Return(Expr.ref(RESULT));

  /** Takes each world that an expression can lead to, with the value there. */
  interface Sink {
    void accept(World world, long value);
  }

  private final Lowered lowered;
  private final Stage stage;
  private final Effort effort;
  private final Map<String, Routine> routines = new HashMap<>();
  private final Map<Slot, Integer> cleanUpOrder = new HashMap<>();

  Machine(Lowered lowered, Stage stage, Effort effort) {
    this.lowered = lowered;
    this.stage = stage;
    this.effort = effort;
    lowered.program().routines().forEach(routine -> routines.put(routine.name(), routine));
    lowered.slots().stream()
        .filter(lowered.cleanUps()::containsKey)
        .forEach(slot -> cleanUpOrder.put(slot, cleanUpOrder.size()));
  }

  void invoke(String name, List<Long> arguments, World caller, Sink sink) {
    Routine routine = Objects.requireNonNull(routines.get(name), name);
    World entered = caller;
    for (int i = 0; i < arguments.size(); i++) {
      entered = entered.with(routine.parameters().get(i), arguments.get(i));
    }
    Map<Stmt, Crowd> jumps = new LinkedHashMap<>();
    Crowd ended = run(routine.body(), new Crowd().add(entered), jumps);
    for (World world : ended.addAll(jumps.getOrDefault(RETURN, new Crowd())).worlds()) {
      sink.accept(
          world.without(symbol -> symbol.equals(RESULT) || routine.parameters().contains(symbol)),
          world.get(RESULT));
    }
  }

  /** The worlds that run off the end; the others wait with their jumps. */
  private Crowd run(Stmt code, Crowd crowd, Map<Stmt, Crowd> jumps) {
    if (crowd.isEmpty() || code instanceof Stmt.Comment) {
      return crowd;
    }
    Crowd worlds = effort.admit(crowd);
    if (code instanceof Stmt.Seq) {
      for (Stmt part : code.parts()) {
        worlds = run(part, worlds, jumps);
      }
      return worlds;
    } else if (code instanceof Stmt.Block block) {
      return run(block.body(), worlds, jumps).addAll(land(new Stmt.Break(block.label()), jumps));
    } else if (code instanceof Stmt.Join join) {
      run(join.body(), worlds, jumps);
      return run(join.handler(), land(new Stmt.Break(join.label()), jumps), jumps);
    } else if (code instanceof Stmt.Loop loop) {
      while (!worlds.isEmpty()) {
        worlds =
            run(loop.body(), worlds, jumps).addAll(land(new Stmt.Continue(loop.label()), jumps));
      }
      return worlds;
    } else if (code instanceof Stmt.If branch) {
      Map<Long, Crowd> sides = split(branch.test(), worlds);
      return run(branch.then(), sides.getOrDefault(1L, new Crowd()), jumps)
          .addAll(run(branch.otherwise(), sides.getOrDefault(0L, new Crowd()), jumps));
    } else if (code instanceof Stmt.Switch choice) {
      Map<Long, Crowd> entries = split(choice.subject(), worlds);
      Crowd falling = new Crowd();
      for (int i = 0; i < choice.cases().size(); i++) {
        falling =
            run(
                choice.cases().get(i),
                falling.addAll(entries.getOrDefault((long) i, new Crowd())),
                jumps);
      }
      return falling;
    } else if (code instanceof Stmt.Let let) {
      return let(let, worlds, jumps);
    }
    Crowd after = new Crowd();
    worlds.worlds().forEach(world -> step(code, world, after::add));
    if (code instanceof Stmt.Jump) {
      jumps.merge(code instanceof Stmt.Return ? RETURN : code, after, Crowd::addAll);
      return new Crowd();
    }
    return after;
  }

  private static Crowd land(Stmt jump, Map<Stmt, Crowd> jumps) {
    return Objects.requireNonNullElseGet(jumps.remove(jump), Crowd::new);
  }

  private Map<Long, Crowd> split(Expr subject, Crowd crowd) {
    Map<Long, Crowd> byValue = new HashMap<>();
    crowd
        .worlds()
        .forEach(
            world ->
                evaluate(
                    subject,
                    world,
                    (after, value) ->
                        byValue.computeIfAbsent(value, key -> new Crowd()).add(after)));
    return byValue;
  }

  private Crowd let(Stmt.Let let, Crowd crowd, Map<Stmt, Crowd> jumps) {
    Crowd entered = new Crowd();
    crowd
        .worlds()
        .forEach(
            world ->
                evaluate(
                    let.value(),
                    world,
                    (after, value) -> entered.add(after.with(let.local(), value))));
    UnaryOperator<Crowd> leave =
        inside -> {
          Crowd outside = new Crowd();
          inside.worlds().forEach(world -> outside.add(world.with(let.local(), 0)));
          return outside;
        };
    Map<Stmt, Crowd> inner = new LinkedHashMap<>();
    Crowd ended = run(let.body(), entered, inner);
    inner.forEach((jump, inside) -> jumps.merge(jump, leave.apply(inside), Crowd::addAll));
    return leave.apply(ended);
  }

  private void step(Stmt code, World world, Consumer<World> next) {
    if (code instanceof Stmt.Run run) {
      evaluate(run.effect(), world, (after, value) -> next.accept(after));
    } else if (code instanceof Stmt.Return exit) {
      evaluate(exit.value(), world, (after, value) -> next.accept(after.with(RESULT, value)));
    } else if (code instanceof Stmt.Store store) {
      evaluate(
          store.value(), world, (after, value) -> next.accept(after.with(store.slot(), value)));
    } else if (code instanceof Stmt.Increment increment) {
      next.accept(world.with(increment.slot(), world.get(increment.slot()) + 1));
    } else if (code instanceof Stmt.Put put) {
      World after = world;
      for (Slot.Bits bits : put.bits()) {
        after = after.with(bits.slot(), (after.get(bits.slot()) & ~bits.mask()) | bits.value());
      }
      next.accept(after);
    } else if (code instanceof Stmt.Clear clear) {
      next.accept(world.without(owned(clear.firstOwner(), clear.lastOwner(), clear.lifetime())));
    } else if (code instanceof Stmt.Halt halt) {
      halt(
          owned(halt.firstOwner(), halt.lastOwner(), Slot.Lifetime.ACTIVATION),
          world.with(HALTING, 1),
          after -> next.accept(after.with(HALTING, world.get(HALTING))));
    } else if (!(code instanceof Stmt.Throw)) {
      next.accept(world);
    }
  }

  private static Predicate<Symbol> owned(int first, int last, Slot.Lifetime lifetime) {
    return symbol ->
        symbol instanceof Slot slot
            && slot.lifetime() == lifetime
            && slot.owner() >= first
            && slot.owner() <= last;
  }

  private void halt(Predicate<Symbol> inRange, World world, Consumer<World> next) {
    Optional<Slot> due =
        world.values.keySet().stream()
            .filter(inRange)
            .map(Slot.class::cast)
            .filter(cleanUpOrder::containsKey)
            .min(Comparator.comparing(slot -> cleanUpOrder.getOrDefault(slot, 0)));
    if (due.isEmpty()) {
      next.accept(world.without(inRange));
    } else {
      run(
              Objects.requireNonNull(lowered.cleanUps().get(due.get())),
              new Crowd().add(world.with(due.get(), 0)),
              new HashMap<>())
          .worlds()
          .forEach(after -> halt(inRange, after, next));
    }
  }

  void evaluate(Expr expr, World world, Sink sink) {
    if (expr instanceof Expr.Ref ref) {
      sink.accept(world, read(ref.symbol(), world));
    } else if (expr instanceof Expr.Literal literal) {
      sink.accept(
          world,
          literal.value() instanceof Number number
              ? number.longValue()
              : literal.value() instanceof Boolean flag ? bit(flag) : -1);
    } else if (expr instanceof Expr.Member status) {
      sink.accept(world, RESULTS.indexOf(status.name()));
    } else if (expr instanceof Expr.Prefix not) {
      evaluate(not.operand(), world, (after, value) -> sink.accept(after, 1 - value));
    } else if (expr instanceof Expr.Postfix decrement
        && decrement.operand() instanceof Expr.Ref variable) {
      sink.accept(world.with(variable.symbol(), world.get(variable.symbol()) - 1), 0);
    } else if (expr instanceof Expr.Binary binary) {
      evaluate(
          binary.left(),
          world,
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
          .forEach(argument -> evaluate(argument, world, (after, value) -> arguments.add(value)));
      invoke(call.method(), arguments, world, sink);
    } else {
      stage.perform((Expr.Call) expr, world, this, sink);
    }
  }

  private static long read(Symbol symbol, World world) {
    if (symbol instanceof Constant constant) {
      return constant.value();
    } else if (symbol instanceof Slot.Match match) {
      return bit(
          match.bits().stream()
              .allMatch(bits -> (world.get(bits.slot()) & bits.mask()) == bits.value()));
    }
    return symbol instanceof Symbol.Name name && RESULTS.contains(name.name())
        ? RESULTS.indexOf(name.name())
        : world.get(symbol);
  }

  private static long apply(long left, String operator, long right) {
    return switch (operator) {
      case "=", "&&", "||" -> right;
      case "|=", "|" -> left | right;
      case "&" -> left & right;
      case "<<" -> left << right;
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
