package dev.espalier.benchmarks.rover;

import com.badlogic.gdx.ai.btree.BehaviorTree;
import dev.espalier.benchmarks.support.Workload;
import dev.espalier.runtime.Behavior;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One rover goes through the whole stream. An operation is one tick. */
@Workload(everyMode = true)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Worlds.LENGTH)
@State(Scope.Thread)
public class OneRover {
  private final int[] stream = Worlds.stream();
  private final Rover rover = new Rover();
  private final Behavior generated = new GeneratedRover(rover);
  private final Behavior handWritten = new HandWrittenRover(rover);
  private final BehaviorTree<Rover> gdxAi = GdxRover.of(rover);

  @Benchmark
  public int generated() {
    return run(generated);
  }

  @Benchmark
  public int handWritten() {
    return run(handWritten);
  }

  @Benchmark
  public int gdxAi() {
    for (int world : stream) {
      rover.world = world;
      gdxAi.step();
    }
    return rover.work;
  }

  /** Each fork runs one contender, so the call has one target. */
  private int run(Behavior tree) {
    for (int world : stream) {
      rover.world = world;
      tree.tick();
    }
    return rover.work;
  }
}
