package dev.espalier.testkit.internal.explore;

import dev.espalier.compiler.Input;
import dev.espalier.runtime.TickException;
import dev.espalier.testkit.internal.explore.Run.Move;
import dev.espalier.testkit.internal.twin.TwinDriver;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tries every run of one turn, then every next turn from each new state, and so on. */
public final class ExhaustiveSearch {
  /** Throws and halts are tried beside every other combination, and so have more runs to spend. */
  private static final int STOPS_FOR_EACH_RUN = 3;

  /**
   * A run as the choices that make it, which take next to no memory however large the tree is.
   *
   * @param timing as it is after the last turn
   */
  private record Path(
      @Nullable Path before, Move move, Map<Integer, Integer> picks, ClockZone timing) {
    List<Path> turns() {
      Deque<Path> turns = new ArrayDeque<>();
      for (Path path = this; path.before != null; path = path.before) {
        turns.push(path);
      }
      return List.copyOf(turns);
    }
  }

  /** Whether nothing was left out, and for how many turns every run was tried. */
  public record Covered(boolean complete, int turns) {}

  /** A run has failed its check. */
  public static final class Found extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The run with the waits that it was found with, after others that are easier to read. */
    public final transient List<Run> runs;

    public Found(List<Run> runs, Throwable cause) {
      super(cause);
      this.runs = runs;
    }
  }

  private final Supplier<TwinDriver> twins;
  private final Function<TwinDriver, RunPlayer> players;
  private final List<Input> scripted;
  private final Predicate<InputGroup> isOpen;
  private final Run.Checks checks;
  private final Map<List<UUID>, List<ClockZone>> seen = new HashMap<>();
  private final Set<List<Object>> results = new HashSet<>();
  private List<Path> reached = new ArrayList<>();
  private long runsLeft;
  private long stopsLeft;
  private boolean leavesOut;

  /**
   * Prepares a search.
   *
   * @param scripted the inputs that the twin's script answers
   * @param isOpen whether a variable has more values than are tried
   */
  public ExhaustiveSearch(
      Supplier<TwinDriver> twins,
      Function<TwinDriver, RunPlayer> players,
      List<Input> scripted,
      Predicate<InputGroup> isOpen,
      Run.Checks checks) {
    this.twins = twins;
    this.players = players;
    this.scripted = scripted;
    this.isOpen = isOpen;
    this.checks = checks;
  }

  /** Breadth first, so the first run that fails is as short as any. */
  public Covered run(int turns, int maxRuns) {
    runsLeft = maxRuns;
    stopsLeft = (long) STOPS_FOR_EACH_RUN * maxRuns;
    List<Path> frontier =
        List.of(new Path(null, Move.TICK, Map.of(), ClockZone.start(twins.get().timers())));
    int covered = turns;
    for (int depth = 0; depth < turns; depth++) {
      reached = new ArrayList<>();
      for (Path path : frontier) {
        if (!tryAll(path, Move.TICK)) {
          return new Covered(false, Math.min(covered, depth));
        }
      }
      for (Path path : frontier) {
        if (!tryAll(path, Move.HALT) || !tryAll(path, Move.THROW)) {
          covered = Math.min(covered, depth + 1);
          leavesOut = true;
          break;
        }
      }
      if (reached.isEmpty()) {
        return new Covered(!leavesOut, Math.min(covered, depth + 1));
      }
      frontier = reached;
    }
    return new Covered(false, covered);
  }

  /** Whether there were runs enough to try every such turn after this path. */
  private boolean tryAll(Path path, Move move) {
    Chooser.Enumerator enumerator = new Chooser.Enumerator();
    do {
      if ((move == Move.TICK ? runsLeft-- : stopsLeft--) <= 0) {
        return false;
      }
      attempt(path, move, enumerator);
    } while (enumerator.turn());
    return true;
  }

  private void attempt(Path path, Move move, Chooser.Enumerator enumerator) {
    ClockZone timing = move == Move.HALT ? path.timing : path.timing.next(enumerator);
    long[] waits = timing.waits(1, 1).orElse(null);
    if (waits == null) {
      // Timers of a few nanoseconds leave no room for the ticks between.
      leavesOut = true;
      return;
    }
    int firstPick = enumerator.position();
    TwinDriver twin = twins.get();
    RunPlayer player = players.apply(twin);
    repeat(path, waits, player, Run.Checks.NONE);
    try {
      // A tick that returns has been tried already.
      Run.Checks own = move == Move.TICK ? checks : new Run.Checks(tick -> {}, checks.afterStop());
      if (player.play(move, move == Move.HALT ? 0 : waits[waits.length - 1], enumerator, own)
          != move) {
        return;
      }
    } catch (AssertionError | TickException fault) {
      throw found(new Path(path, move, enumerator.since(firstPick), timing), waits, fault);
    }
    ClockZone after = timing.with(twin.timers());
    leavesOut |= after.leavesOut() || player.hasAsked(isOpen);
    UUID timers = UUID.nameUUIDFromBytes(after.shape().getBytes(StandardCharsets.UTF_8));
    List<UUID> state = List.of(twin.state(scripted), timers);
    List<ClockZone> known = seen.computeIfAbsent(state, key -> new ArrayList<>());
    Path next = new Path(path, move, enumerator.since(firstPick), after);
    boolean isNewResult = move == Move.TICK && results.add(List.of(state, twin.status()));
    if (known.stream().noneMatch(other -> other.covers(after))) {
      known.add(after);
      reached.add(next);
    } else if (isNewResult) {
      // No tick depends on the last result, but a halt of an idle tree shows it.
      boolean triedAll = tryAll(next, Move.HALT);
      leavesOut |= !triedAll;
    }
  }

  private static void repeat(Path path, long[] waits, RunPlayer player, Run.Checks checks) {
    int tick = 0;
    for (Path turn : path.turns()) {
      long wait = turn.move == Move.HALT ? 0 : waits[tick++];
      player.play(turn.move, wait, Chooser.repeating(turn.picks), checks);
    }
  }

  /** The earlier turns are checked again, for the answers that only the check asks for. */
  private Found found(Path failing, long[] waits, Throwable fault) {
    RunPlayer player = players.apply(twins.get());
    try {
      repeat(failing, waits, player, checks);
    } catch (AssertionError | TickException again) {
      Run run = new Run(null, player.turns());
      Stream<Run> plainer =
          Stream.of(TimeUnit.SECONDS, TimeUnit.MILLISECONDS, TimeUnit.MICROSECONDS)
              .flatMap(unit -> failing.timing.waits(0, unit.toNanos(1)).stream())
              .map(run::withWaits);
      return new Found(Stream.concat(plainer, Stream.of(run)).toList(), fault);
    }
    throw Run.unrepeatable(fault);
  }
}
