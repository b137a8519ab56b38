package dev.espalier.processor.witness;

import static dev.espalier.processor.model.Outcome.FAILURE;
import static dev.espalier.processor.model.Outcome.RUNNING;
import static dev.espalier.processor.model.Outcome.SUCCESS;

import dev.espalier.processor.ir.Field;
import dev.espalier.processor.ir.Lowered;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Kind;
import dev.espalier.processor.model.Leaf;
import dev.espalier.processor.model.Library;
import dev.espalier.processor.model.Occurrence;
import dev.espalier.processor.model.Outcome;
import dev.espalier.processor.model.Symbol;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plays the user's code in a search: it makes every choice that the code has, tells the story, and
 * notes where the contract breaks.
 */
final class Stage {
  /** Whether the guard was as wanted (1) or not (2) when it was last asked in this tick. */
  private static final Symbol VERDICT = new Symbol.Name("verdict");

  /** Not zero between the start of a long action and its first call. */
  private static final Symbol STARTING = new Symbol.Name("starting");

  /** The times, counts and lengths that a node may read from the robot. */
  private static final List<Integer> AMOUNTS = List.of(1, 2, 0);

  private final Watch watch;
  private final Map<Symbol, Occurrence> decks = new HashMap<>();
  private final Map<Integer, Integer> firstHandles = new HashMap<>();
  private @Nullable Witness shortest;
  private int shortestLength = Integer.MAX_VALUE;

  Stage(Watch watch, Occurrence root, Lowered lowered) {
    this.watch = watch;
    List<Occurrence> all = root.subtree();
    for (Field field : lowered.program().fields()) {
      if (field.initializer() instanceof Expr.New handles
          && handles.type().equals(Library.HANDLES)) {
        firstHandles.put(
            lowered.ownerOf(field),
            (Integer) Objects.requireNonNull(((Expr.Literal) handles.arguments().get(2)).value()));
      } else if (field.initializer() != null) {
        decks.put(field, all.get(lowered.ownerOf(field)));
      }
    }
  }

  Optional<Witness> shortest() {
    return Optional.ofNullable(shortest);
  }

  /** The world as the next step finds it. */
  World endStep(World world) {
    if (watch instanceof Watch.Guarded && world.get(VERDICT) != 1) {
      running(world)
          .findFirst()
          .ifPresent(
              action ->
                  found(
                      world,
                      action,
                      world.get(VERDICT) == 0
                          ? Witness.Breach.LEFT_UNASKED
                          : Witness.Breach.LEFT_AGAINST,
                      null));
    }
    return world.with(VERDICT, 0);
  }

  private Stream<Occurrence> running(World world) {
    return world.values.keySet().stream()
        .flatMap(symbol -> symbol instanceof Probe probe ? Stream.of(probe.at()) : Stream.empty())
        .filter(watch.actions()::contains)
        .sorted(Comparator.comparingInt(Occurrence::number));
  }

  private void found(
      World world, Occurrence action, Witness.Breach breach, @Nullable Occurrence rival) {
    if (world.length < shortestLength) {
      shortestLength = world.length;
      shortest = new Witness(world.steps(), action, breach, rival);
    }
  }

  void perform(Expr.Call call, World world, Machine machine, Machine.Sink sink) {
    List<Expr> arguments = call.arguments();
    if (call.target() instanceof Expr.Ref ref && ref.symbol() instanceof Probe probe) {
      probe(probe, call, world, machine, sink);
      return;
    }
    switch (call.method()) {
      case "chance" ->
          chance(
              (Double) Objects.requireNonNull(((Expr.Literal) arguments.get(0)).value()),
              world,
              sink);
      case "draw" ->
          machine.evaluate(
              arguments.get(1),
              world,
              (after, position) ->
                  draw(((Expr.Ref) arguments.get(0)).symbol(), position, after, sink));
      case "count" -> machine.evaluate(arguments.get(0), world, sink);
      case "nanos" ->
          machine.evaluate(Expr.binary(arguments.get(0), "*", arguments.get(1)), world, sink);
      case "open", "close", "idle" -> sink.accept(world, 0);
      default -> throw new IllegalArgumentException(call.method());
    }
  }

  private static void chance(double probability, World world, Machine.Sink sink) {
    if (probability == 0 || probability == 1) {
      sink.accept(world, (long) probability);
    } else {
      sink.accept(world.tell("chance is true"), 1);
      sink.accept(world.tell("chance is false"), 0);
    }
  }

  private record Drawn(Symbol deck, int child) implements Symbol {
    @Override
    public String name() {
      return deck.name() + child;
    }
  }

  private void draw(Symbol deck, long position, World world, Machine.Sink sink) {
    Occurrence node = Objects.requireNonNull(decks.get(deck));
    World before =
        position > 0
            ? world
            : world.without(symbol -> symbol instanceof Drawn drawn && drawn.deck().equals(deck));
    for (int child = 0; child < node.children().size(); child++) {
      if (before.get(new Drawn(deck, child)) == 0) {
        sink.accept(
            before
                .with(new Drawn(deck, child), 1)
                .tell(node.node().name() + " picks child " + (child + 1)),
            child);
      }
    }
  }

  private void probe(Probe probe, Expr.Call call, World world, Machine machine, Machine.Sink sink) {
    switch (call.method()) {
      case Probe.START -> sink.accept(world.with(probe, 1).with(STARTING, 1), 0);
      case Probe.HALT -> sink.accept(world.tell(probe.name() + " is halted"), 0);
      case Probe.END -> sink.accept(world.with(probe, 0), 0);
      case Probe.READ -> read(probe, world, sink);
      case Probe.RECHECK -> {
        boolean wanted = call.arguments().get(1).equals(Expr.literal(true));
        Object guard = ((Expr.Literal) call.arguments().get(0)).value();
        sink.accept(world, wanted ? 1 : 0);
        sink.accept(
            world.tell(probe.name() + " finds " + guard + " " + !wanted + " and does not start"),
            wanted ? 0 : 1);
      }
      case Probe.CALL -> act(probe, world, machine, sink);
      default -> {
        for (boolean answer : List.of(true, false)) {
          World told =
              world.tell(((Expr.Literal) call.arguments().get(0)).value() + " is " + answer);
          boolean isGuard = call.method().equals(Probe.GUARD);
          sink.accept(
              isGuard && watch instanceof Watch.Guarded guarded
                  ? told.with(VERDICT, answer == guarded.guard().wanted() ? 1 : 2)
                  : told,
              answer ? 1 : 0);
        }
      }
    }
  }

  private static void read(Probe probe, World world, Machine.Sink sink) {
    if (probe.at().kind() == Kind.SWITCH) {
      IntStream.range(0, probe.at().children().size())
          .forEach(
              child ->
                  sink.accept(world.tell(probe.name() + " picks child " + (child + 1)), child));
    } else {
      AMOUNTS.forEach(amount -> sink.accept(world.tell(probe.name() + " reads " + amount), amount));
    }
  }

  private void act(Probe probe, World before, Machine machine, Machine.Sink sink) {
    Occurrence at = probe.at();
    Leaf.Result result = at.node().leaf().orElseThrow().result();
    boolean starting = before.get(STARTING) != 0;
    World world = before.with(STARTING, 0);
    if (watch.actions().contains(at)
        && (starting || !result.isJob())
        && breaks(at, world.tell(probe.name() + (starting ? " starts" : " is called")))) {
      return;
    } else if (result == Leaf.Result.NOTHING || at.kind() == Kind.ON_END) {
      sink.accept(world.tell(probe.name() + " is called"), 1);
      return;
    }
    Consumer<World> finish =
        after -> {
          for (Outcome outcome :
              result.isInstant() ? List.of(SUCCESS, FAILURE) : List.of(RUNNING, SUCCESS, FAILURE)) {
            String verb = outcome == RUNNING ? "runs" : outcome == SUCCESS ? "succeeds" : "fails";
            sink.accept(
                after.tell(probe.name() + (starting ? " starts and " : " ") + verb),
                result.isInstant()
                    ? (outcome == SUCCESS ? 1 : 0)
                    : Machine.RESULTS.indexOf(outcome.name()));
          }
        };
    if (at.kind() == Kind.CONTROL) {
      steer(probe, 0, world, machine, finish);
    } else {
      finish.accept(world);
    }
  }

  /** A node of the user's own ticks each child or leaves it alone, first to last. */
  private void steer(
      Probe control, int child, World world, Machine machine, Consumer<World> finish) {
    if (child == control.at().children().size()) {
      finish.accept(world);
      return;
    }
    long handle = firstHandles.getOrDefault(control.at().number(), 0) + (long) child;
    machine.invoke(
        "tickChild",
        List.of(handle),
        world.tell(control.name() + " ticks child " + (child + 1)),
        (after, result) -> steer(control, child + 1, after, machine, finish));
    steer(control, child + 1, world, machine, finish);
  }

  private boolean breaks(Occurrence action, World world) {
    if (watch instanceof Watch.Guarded guarded) {
      boolean breaks =
          world.get(VERDICT) != 1 && !(guarded.exemptsHalts() && world.get(Machine.HALTING) != 0);
      if (breaks) {
        found(
            world,
            action,
            world.get(VERDICT) == 0 ? Witness.Breach.CALLED_UNASKED : Witness.Breach.CALLED_AGAINST,
            null);
      }
      return breaks;
    }
    Optional<Occurrence> rival = running(world).filter(other -> !other.equals(action)).findFirst();
    rival.ifPresent(other -> found(world, action, Witness.Breach.OVERLAP, other));
    return rival.isPresent();
  }
}
