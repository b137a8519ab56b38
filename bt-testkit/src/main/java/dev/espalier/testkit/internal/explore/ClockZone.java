package dev.espalier.testkit.internal.explore;

import dev.espalier.testkit.internal.twin.TreeState.Countdown;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All the times at which the ticks of a run may come, given which timers have run out in which
 * tick. Between ticks any time may pass, so it keeps bounds on the differences between the times
 * that still matter: a zone, as in timed automata.
 */
final class ClockZone {
  /** About a year. Sums of longer times could overflow, so such timers are never let run out. */
  private static final long MAX_NANOS = 1L << 55;

  private static final long UNBOUNDED = Long.MAX_VALUE;

  /** A timer that is running, and the tick in which it started. */
  private record Timer(int node, long length, int start) {}

  /** That a timer had run out by a tick, or had not. */
  private record Choice(Timer timer, int tick, boolean ranOut, @Nullable Choice before) {}

  private final List<Timer> timers;
  private final @Nullable Choice choices;

  /** The ticks in which those timers started, and last the present one. */
  private final List<Integer> ticks;

  /**
   * For two of those ticks, the most by which the first is later than the second: twice that time,
   * plus one if it can be reached.
   */
  private final long[][] bounds;

  private ClockZone(
      List<Timer> timers, @Nullable Choice choices, List<Integer> ticks, long[][] bounds) {
    this.timers = timers;
    this.choices = choices;
    this.ticks = ticks;
    this.bounds = bounds;
  }

  /** Before the first tick of a run, with the timers that are running then. */
  static ClockZone start(List<Countdown> running) {
    List<Timer> timers =
        running.stream()
            .map(timer -> new Timer(timer.node(), timer.length() - timer.elapsed(), 0))
            .toList();
    return new ClockZone(timers, null, List.of(0), new long[][] {{atMost(0)}});
  }

  /** At the next tick. The chooser says which timers have run out, where there is a choice. */
  ClockZone next(Chooser chooser) {
    int now = ticks.size();
    long[][] next = new long[now + 1][now + 1];
    for (int tick = 0; tick < now; tick++) {
      System.arraycopy(bounds[tick], 0, next[tick], 0, now);
      next[tick][now] = sum(bounds[tick][now - 1], lessThan(0));
      next[now][tick] = UNBOUNDED;
    }
    next[now][now] = atMost(0);
    int present = ticks.get(now - 1) + 1;
    Choice made = choices;
    for (Timer timer : timers) {
      int start = ticks.indexOf(timer.start);
      long ranOut = atMost(-timer.length);
      long lasts = lessThan(timer.length);
      if (timer.length < MAX_NANOS
          && sum(next[now][start], ranOut) >= atMost(0)
          && sum(next[start][now], lasts) >= atMost(0)) {
        made = new Choice(timer, present, chooser.pick(timer, 2) == 1, made);
        if (made.ranOut) {
          tighten(next, start, now, ranOut);
        } else {
          tighten(next, now, start, lasts);
        }
      }
    }
    return new ClockZone(
        timers, made, Stream.concat(ticks.stream(), Stream.of(present)).toList(), next);
  }

  private static void tighten(long[][] bounds, int later, int earlier, long bound) {
    for (long[] from : bounds) {
      long toEarlier = sum(from[later], bound);
      for (int to = 0; to < from.length; to++) {
        from[to] = Math.min(from[to], sum(toEarlier, bounds[earlier][to]));
      }
    }
  }

  /** After a tick or a halt that has left these timers running. */
  ClockZone with(List<Countdown> running) {
    int present = ticks.get(ticks.size() - 1);
    Map<Integer, Timer> known =
        timers.stream().collect(Collectors.toMap(Timer::node, timer -> timer));
    List<Timer> live = new ArrayList<>();
    for (Countdown timer : running) {
      // No two ticks of a run come at one time.
      if (timer.elapsed() == 0) {
        live.add(new Timer(timer.node(), timer.length(), present));
      } else if (known.containsKey(timer.node())) {
        live.add(known.get(timer.node()));
      }
    }
    List<Integer> kept =
        Stream.concat(live.stream().map(Timer::start), Stream.of(present))
            .distinct()
            .sorted()
            .toList();
    int[] rows = kept.stream().mapToInt(ticks::indexOf).toArray();
    long[][] left = new long[rows.length][];
    Arrays.setAll(
        left, row -> IntStream.of(rows).mapToLong(column -> bounds[rows[row]][column]).toArray());
    return new ClockZone(live, choices, kept, left);
  }

  /** Whether it has a timer that is too long to be tried. */
  boolean leavesOut() {
    return timers.stream().anyMatch(timer -> timer.length >= MAX_NANOS);
  }

  /**
   * Two timings can be compared if this is the same: which timers run, in what order they began,
   * and whether any did in the present tick.
   */
  String shape() {
    return timers.stream()
        .map(timer -> timer.node + ":" + timer.length + "@" + ticks.indexOf(timer.start))
        .collect(Collectors.joining(" ", "", " of " + ticks.size()));
  }

  /** Whether all that can follow the other, which has the same shape, can follow this one. */
  boolean covers(ClockZone other) {
    int last = ticks.size() - 1;
    // The next tick may be any time later, so it does not matter how late the present one can be.
    int rows = timers.stream().anyMatch(timer -> timer.start == ticks.get(last)) ? last + 1 : last;
    return IntStream.range(0, rows)
        .allMatch(
            row ->
                IntStream.rangeClosed(0, last)
                    .allMatch(column -> bounds[row][column] >= other.bounds[row][column]));
  }

  /**
   * The shortest waits before each tick that agree with the choices, if there are any.
   *
   * @param least the shortest wait
   * @param margin how much must be left of a timer that has not run out
   */
  Optional<long[]> waits(long least, long margin) {
    long[] times = new long[ticks.get(ticks.size() - 1) + 1];
    for (int round = 0; round <= times.length; round++) {
      long[] before = times.clone();
      for (int tick = 1; tick < times.length; tick++) {
        times[tick] = Math.max(times[tick], times[tick - 1] + least);
      }
      for (Choice choice = choices; choice != null; choice = choice.before) {
        Timer timer = choice.timer;
        if (choice.ranOut) {
          times[choice.tick] = Math.max(times[choice.tick], times[timer.start] + timer.length);
        } else {
          times[timer.start] =
              Math.max(times[timer.start], times[choice.tick] - timer.length + margin);
        }
      }
      if (Arrays.equals(times, before)) {
        return Optional.of(
            IntStream.range(1, times.length)
                .mapToLong(tick -> times[tick] - times[tick - 1])
                .toArray());
      }
    }
    return Optional.empty();
  }

  private static long atMost(long nanos) {
    return 2 * nanos + 1;
  }

  private static long lessThan(long nanos) {
    return 2 * nanos;
  }

  private static long sum(long one, long other) {
    return one == UNBOUNDED || other == UNBOUNDED
        ? UNBOUNDED
        : ((one & ~1L) + (other & ~1L)) | (one & other & 1);
  }
}
