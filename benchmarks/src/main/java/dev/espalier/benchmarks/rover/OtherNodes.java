package dev.espalier.benchmarks.rover;

import dev.espalier.benchmarks.support.Workload;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * The trees of the {@link Specialist} go through the rover's stream. An operation is one tick. The
 * nested behavior is the whole rover.
 */
@Workload
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Worlds.LENGTH)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameter and calls the set-up.
public class OtherNodes {
  @Param({"TIMERS", "FUTURES", "CONTROLS", "NESTED"})
  public String family;

  private final int[] stream = Worlds.stream();
  private final ManualClock clock = new ManualClock();
  private final Specialist rover = new Specialist();
  private Behavior tree;

  @Setup
  public void setUp() {
    tree =
        switch (family) {
          case "TIMERS" -> new SpecialistTimers(rover, clock);
          case "FUTURES" -> new SpecialistFutures(rover);
          case "CONTROLS" -> new SpecialistControls(rover);
          case "NESTED" -> new SpecialistNested(rover);
          default -> throw new IllegalArgumentException(family);
        };
  }

  @Benchmark
  public int generated() {
    return Worlds.play(stream, rover, tree, clock);
  }
}
