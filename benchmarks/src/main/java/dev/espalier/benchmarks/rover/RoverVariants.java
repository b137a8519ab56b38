package dev.espalier.benchmarks.rover;

import dev.espalier.annotations.BehaviorTree;
import dev.espalier.benchmarks.support.Workload;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.FlightRecorder;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TracedBehavior;
import dev.espalier.runtime.TreeListener;
import java.io.File;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One rover from the builder, from XML, and with tracing. An operation is one tick. */
@Workload
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Worlds.LENGTH)
@State(Scope.Thread)
public class RoverVariants {
  private final int[] stream = Worlds.stream();
  private final Rover rover = new Rover();
  private final Behavior generated = new GeneratedRover(rover);
  private final Behavior xml = new XmlRover(rover);
  private final Behavior traced = new RecordableRover(rover);
  private final Behavior recorded = withRecorder(new RecordableRover(rover));
  private final Behavior recordedNoClock =
      withRecorder(new RecordableRover(rover, new ManualClock()));

  @BehaviorTree(value = "RecordableRover", traced = true)
  static Node<Rover> tree(TreeBuilder<Rover> bt) {
    return Rover.tree(bt);
  }

  private static Behavior withRecorder(TracedBehavior tree) {
    // Nothing throws, so nothing is saved.
    FlightRecorder.attach(tree, new File(System.getProperty("java.io.tmpdir")));
    return tree;
  }

  /** The mean number of starts, results and halts that the recorder is told of in a tick. */
  public static double eventsPerTick() {
    var counter =
        new TreeListener() {
          int events;

          @Override
          public void started(int node) {
            events++;
          }

          @Override
          public void returned(int node, Status status) {
            events++;
          }

          @Override
          public void halted(int node) {
            events++;
          }
        };
    Rover rover = new Rover();
    TracedBehavior tree = new RecordableRover(rover);
    tree.addListener(counter);
    Worlds.play(Worlds.stream(), rover, tree);
    return (double) counter.events / Worlds.LENGTH;
  }

  @Benchmark
  public int generated() {
    return Worlds.play(stream, rover, generated);
  }

  @Benchmark
  public int xml() {
    return Worlds.play(stream, rover, xml);
  }

  /** Compiled with tracing, but nobody listens. */
  @Benchmark
  public int traced() {
    return Worlds.play(stream, rover, traced);
  }

  @Benchmark
  public int recorded() {
    return Worlds.play(stream, rover, recorded);
  }

  /** Without the price of System.nanoTime() for each tick's stamp. */
  @Benchmark
  public int recordedNoClock() {
    return Worlds.play(stream, rover, recordedNoClock);
  }
}
