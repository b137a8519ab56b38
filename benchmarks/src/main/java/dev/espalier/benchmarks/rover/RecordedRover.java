package dev.espalier.benchmarks.rover;

import dev.espalier.annotations.BehaviorTree;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.FlightRecorder;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.TracedBehavior;
import java.io.File;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * What tracing and recording add to {@link OneRover}. An operation is one event of a node, so the
 * difference from {@code generated} is the cost of an event. The clock is manual, and costs
 * nothing.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(RecordedRover.EVENTS)
@State(Scope.Thread)
public class RecordedRover {
  /** In one pass through the stream; a test counts them. */
  static final int EVENTS = 83_230;

  private final int[] stream = Worlds.stream();
  private final Rover rover = new Rover();
  private final Behavior generated = new GeneratedRover(rover);
  private final Behavior unheard = new RoverWithTracing(rover, new ManualClock());
  final TracedBehavior recorded = new RoverWithTracing(rover, new ManualClock());

  public RecordedRover() {
    FlightRecorder.attach(recorded, new File("target"));
  }

  @BehaviorTree(value = "RoverWithTracing", traced = true)
  static Node<Rover> tree(TreeBuilder<Rover> bt) {
    return Rover.tree(bt);
  }

  @Benchmark
  public int generated() {
    return run(generated);
  }

  @Benchmark
  public int tracedWithoutListener() {
    return run(unheard);
  }

  @Benchmark
  public int recorded() {
    return run(recorded);
  }

  private int run(Behavior tree) {
    for (int world : stream) {
      rover.world = world;
      tree.tick();
    }
    return rover.work;
  }
}
