package dev.espalier.compiler.internal.witness;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Lowered;
import dev.espalier.compiler.internal.ir.Operation;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Symbol;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plays the user's code in a search: it makes every choice that the code has, logs it, and notes
 * where the contract breaks.
 */
final class Environment {
  /** Whether the guard was as wanted (1) or not (2) when it was last asked in this tick. */
  private static final Symbol VERDICT = new Symbol.Name("verdict");

  /** Not zero between the start of a long action and its first call. */
  private static final Symbol STARTING = new Symbol.Name("starting");

  /** The times, counts and lengths that a node may read from the robot. */
  private static final List<Integer> AMOUNTS = List.of(1, 2, 0);

  final IrInterpreter interpreter;
  private final Property property;

  private final Lowered lowered;
  private @Nullable Witness shortest;
  private int shortestLength = Integer.MAX_VALUE;

  Environment(Property property, Lowered lowered, SearchBudget budget) {
    interpreter = new IrInterpreter(lowered, this, budget);
    this.property = property;
    this.lowered = lowered;
  }

  Optional<Witness> shortest() {
    return Optional.ofNullable(shortest);
  }

  /** The state as the next step finds it. */
  SearchState endStep(SearchState state) {
    if (property instanceof Property.Guarded && state.get(VERDICT) != 1) {
      running(state).findFirst().ifPresent(action -> found(state, action, false, null));
    }
    return state.with(VERDICT, 0);
  }

  private Stream<Occurrence> running(SearchState state) {
    return state.values.keySet().stream()
        .flatMap(symbol -> symbol instanceof Probe probe ? Stream.of(probe.at()) : Stream.empty())
        .filter(property.actions()::contains)
        .sorted(Comparator.comparingInt(Occurrence::number));
  }

  private void found(
      SearchState state, Occurrence action, boolean isCalled, @Nullable Occurrence rival) {
    if (state.length < shortestLength) {
      shortestLength = state.length;
      shortest = new Witness(state.steps(), action, isCalled, state.get(VERDICT) == 0, rival);
    }
  }

  void perform(Expr.Call call, SearchState state, IrInterpreter.Sink sink) {
    List<Expr> arguments = call.arguments();
    if (call.target() instanceof Expr.Ref ref && ref.symbol() instanceof Probe probe) {
      probe(probe, call, state, sink);
      return;
    }
    switch (call.method()) {
      case "count" -> interpreter.evaluate(arguments.get(0), state, sink);
      case "nanos" ->
          interpreter.evaluate(Expr.binary(arguments.get(0), "*", arguments.get(1)), state, sink);
      case "open", "close", "idle" -> sink.accept(state, 0);
      default -> throw new IllegalArgumentException(call.method());
    }
  }

  void perform(Operation operation, SearchState state, IrInterpreter.Sink sink) {
    if (operation instanceof Operation.Chance chance) {
      chance(chance.probability(), state, sink);
    } else if (operation instanceof Operation.Draw draw) {
      draw(draw.deck(), state.get(draw.position()), state, sink);
    } else {
      interpreter.evaluate(operation.java(), state, sink);
    }
  }

  private static void chance(double probability, SearchState state, IrInterpreter.Sink sink) {
    if (probability == 0 || probability == 1) {
      sink.accept(state, (long) probability);
    } else {
      sink.accept(state.log("chance is true"), 1);
      sink.accept(state.log("chance is false"), 0);
    }
  }

  private record Drawn(Symbol deck, int child) implements Symbol {
    @Override
    public String name() {
      return deck.name() + child;
    }
  }

  private void draw(Field deck, long position, SearchState state, IrInterpreter.Sink sink) {
    Occurrence node = lowered.schema().nodes().get(deck.owner());
    SearchState before =
        position > 0
            ? state
            : state.without(symbol -> symbol instanceof Drawn drawn && drawn.deck().equals(deck));
    for (int child = 0; child < node.children().size(); child++) {
      if (before.get(new Drawn(deck, child)) == 0) {
        String event = node.node().name() + " picks child " + (child + 1);
        sink.accept(before.with(new Drawn(deck, child), 1).log(event), child);
      }
    }
  }

  private void probe(Probe probe, Expr.Call call, SearchState state, IrInterpreter.Sink sink) {
    switch (call.method()) {
      case Probe.START -> sink.accept(state.with(probe, 1).with(STARTING, 1), 0);
      case Probe.HALT -> sink.accept(state.log(probe.name() + " is halted"), 0);
      case Probe.END -> sink.accept(state.with(probe, 0), 0);
      case Probe.READ -> read(probe, state, sink);
      case Probe.RECHECK -> {
        boolean wanted = call.arguments().get(1).equals(Expr.literal(true));
        Object guard = ((Expr.Literal) call.arguments().get(0)).value();
        sink.accept(state, wanted ? 1 : 0);
        sink.accept(
            state.log(probe.name() + " finds " + guard + " " + !wanted + " and does not start"),
            wanted ? 0 : 1);
      }
      case Probe.CALL -> act(probe, state, sink);
      default -> {
        for (boolean answer : List.of(true, false)) {
          SearchState told =
              state.log(((Expr.Literal) call.arguments().get(0)).value() + " is " + answer);
          boolean isGuard = call.method().equals(Probe.GUARD);
          if (isGuard && property instanceof Property.Guarded guarded) {
            told = told.with(VERDICT, answer == guarded.guard().wanted() ? 1 : 2);
          }
          sink.accept(told, answer ? 1 : 0);
        }
      }
    }
  }

  private static void read(Probe probe, SearchState state, IrInterpreter.Sink sink) {
    if (probe.at().traits().shape() == Kind.Shape.BRANCHES) {
      for (int child = 0; child < probe.at().children().size(); child++) {
        if (!(probe.at().node().detail() instanceof Detail.Weights odds) || odds.canDraw(child)) {
          sink.accept(state.log(probe.name() + " picks child " + (child + 1)), child);
        }
      }
    } else {
      AMOUNTS.forEach(amount -> sink.accept(state.log(probe.name() + " reads " + amount), amount));
    }
  }

  private void act(Probe probe, SearchState before, IrInterpreter.Sink sink) {
    Occurrence at = probe.at();
    Leaf.Result result = at.node().leaf().orElseThrow().result();
    boolean starting = before.get(STARTING) != 0;
    SearchState state = before.with(STARTING, 0);
    if (property.actions().contains(at)
        && (starting || !result.isJob())
        && breaks(at, state.log(probe.name() + (starting ? " starts" : " is called")))) {
      return;
    } else if (result == Leaf.Result.NOTHING || at.is(Role.END_ACTION)) {
      sink.accept(state.log(probe.name() + " is called"), 1);
      return;
    }
    Consumer<SearchState> finish =
        after -> {
          for (Outcome outcome :
              result.isInstant() ? List.of(SUCCESS, FAILURE) : List.of(RUNNING, SUCCESS, FAILURE)) {
            String verb = outcome == RUNNING ? "runs" : outcome == SUCCESS ? "succeeds" : "fails";
            int status = IrInterpreter.RESULTS.indexOf(outcome.name());
            long value = result.isInstant() ? (outcome == SUCCESS ? 1 : 0) : status;
            sink.accept(after.log(probe.name() + (starting ? " starts and " : " ") + verb), value);
          }
        };
    if (at.is(Role.CUSTOM)) {
      steer(probe, 0, state, finish);
    } else {
      finish.accept(state);
    }
  }

  /** A node of the user's own ticks each child or leaves it alone, first to last. */
  private void steer(Probe control, int child, SearchState state, Consumer<SearchState> finish) {
    if (child == control.at().children().size()) {
      finish.accept(state);
      return;
    }
    long handle = lowered.handles().indexOf(control.at().child(child).number());
    SearchState told = state.log(control.name() + " ticks child " + (child + 1));
    interpreter.invoke(
        "tickChild",
        List.of(handle),
        told,
        (after, result) -> steer(control, child + 1, after, finish));
    steer(control, child + 1, state, finish);
  }

  private boolean breaks(Occurrence action, SearchState state) {
    if (property instanceof Property.Guarded guarded) {
      boolean breaks =
          state.get(VERDICT) != 1
              && !(guarded.exemptsHalts() && state.get(IrInterpreter.HALTING) != 0);
      if (breaks) {
        found(state, action, true, null);
      }
      return breaks;
    }
    Optional<Occurrence> rival = running(state).filter(other -> !other.equals(action)).findFirst();
    rival.ifPresent(other -> found(state, action, true, other));
    return rival.isPresent();
  }
}
