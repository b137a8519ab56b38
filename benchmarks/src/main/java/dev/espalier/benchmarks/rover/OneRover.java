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
  private final Rover rover;
  private final Behavior generated;
  private final Behavior handWritten;
  private final BehaviorTree<Rover> gdxAi;

  public OneRover() {
    this(new Rover());
  }

  OneRover(Rover rover) {
    this.rover = rover;
    generated = new GeneratedRover(rover);
    handWritten = new HandWrittenRover(rover);
    gdxAi = GdxRover.of(rover);
  }

  @Benchmark
  public int generated() {
    return Worlds.play(stream, rover, generated);
  }

  @Benchmark
  public int handWritten() {
    return Worlds.play(stream, rover, handWritten);
  }

  @Benchmark
  public int gdxAi() {
    for (int world : stream) {
      rover.world = world;
      gdxAi.step();
    }
    return rover.work;
  }
}
