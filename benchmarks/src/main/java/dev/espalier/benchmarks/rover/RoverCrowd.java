package dev.espalier.benchmarks.rover;

import com.badlogic.gdx.ai.btree.BehaviorTree;
import dev.espalier.benchmarks.support.Workload;
import dev.espalier.runtime.Behavior;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * One frame of 100,000 rovers, each with its own leaves and tree. Each is at a place of its own in
 * the stream, so no rover's world tells anything of the next one's. An operation is one rover's
 * tick.
 */
@Workload(everyMode = true)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(RoverCrowd.AGENTS)
@Fork(jvmArgsAppend = {"-Xms1g", "-Xmx1g"})
public class RoverCrowd {
  static final int AGENTS = 100_000;

  @Benchmark
  public void generated(Generated crowd) {
    run(crowd);
  }

  @Benchmark
  public void handWritten(HandWritten crowd) {
    run(crowd);
  }

  @Benchmark
  public void gdxAi(GdxAi crowd) {
    int frame = crowd.frame++;
    for (int i = 0; i < AGENTS; i++) {
      crowd.rovers[i].world = crowd.stream[(frame + crowd.offsets[i]) & (Worlds.LENGTH - 1)];
      crowd.trees[i].step();
    }
  }

  /** Each fork runs one contender, so the call has one target. */
  private static void run(Crowd<Behavior> crowd) {
    int frame = crowd.frame++;
    for (int i = 0; i < AGENTS; i++) {
      crowd.rovers[i].world = crowd.stream[(frame + crowd.offsets[i]) & (Worlds.LENGTH - 1)];
      crowd.trees[i].tick();
    }
  }

  /** The rovers of one contender. A fork builds no others. */
  public abstract static class Crowd<T> {
    final int[] stream = Worlds.stream();
    final int[] offsets = new Random(1).ints(AGENTS, 0, Worlds.LENGTH).toArray();
    final Rover[] rovers = new Rover[AGENTS];
    final T[] trees;
    int frame;

    Crowd(T[] trees, Function<Rover, T> newTree) {
      this.trees = trees;
      for (int i = 0; i < AGENTS; i++) {
        rovers[i] = new Rover();
        trees[i] = newTree.apply(rovers[i]);
      }
    }
  }

  @State(Scope.Thread)
  public static class Generated extends Crowd<Behavior> {
    public Generated() {
      super(new Behavior[AGENTS], GeneratedRover::new);
    }
  }

  @State(Scope.Thread)
  public static class HandWritten extends Crowd<Behavior> {
    public HandWritten() {
      super(new Behavior[AGENTS], HandWrittenRover::new);
    }
  }

  @State(Scope.Thread)
  public static class GdxAi extends Crowd<BehaviorTree<?>> {
    public GdxAi() {
      super(new BehaviorTree<?>[AGENTS], GdxRover::of);
    }
  }
}
