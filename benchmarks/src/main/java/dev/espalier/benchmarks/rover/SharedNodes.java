package dev.espalier.benchmarks.rover;

import com.badlogic.gdx.ai.DefaultTimepiece;
import com.badlogic.gdx.ai.GdxAI;
import com.badlogic.gdx.ai.Timepiece;
import com.badlogic.gdx.ai.btree.BehaviorTree;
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

/** The tree of each {@link Family} goes through the rover's stream. An operation is one tick. */
@Workload
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Worlds.LENGTH)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameter and calls the set-up.
public class SharedNodes {
  @Param({"SEQUENCES", "PARALLELS", "CHOICES", "LOOPS", "TIME", "RANDOM"})
  public Family family;

  private final int[] stream = Worlds.stream();
  private final ManualClock clock = new ManualClock();
  private Rover rover;
  private Behavior generated;
  private BehaviorTree<Rover> gdxAi;

  @Setup
  public void setUp() {
    setUp(new Rover());
  }

  void setUp(Rover leaves) {
    rover = leaves;
    generated = family.generated(rover, clock);
    gdxAi = new BehaviorTree<>(family.gdxAi(), rover);
  }

  @Benchmark
  public int generated() {
    generated.reset();
    return Worlds.play(stream, rover, generated, clock);
  }

  @Benchmark
  public int gdxAi() {
    // Its time is a float, which would soon stop growing, so each lap starts afresh.
    Timepiece time = new DefaultTimepiece();
    GdxAI.setTimepiece(time);
    gdxAi.resetTask();
    for (int world : stream) {
      rover.world = world;
      time.update(1f / Worlds.TICKS_PER_SECOND);
      gdxAi.step();
    }
    return rover.work;
  }
}
