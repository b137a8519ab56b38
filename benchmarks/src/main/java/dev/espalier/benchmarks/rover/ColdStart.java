package dev.espalier.benchmarks.rover;

import dev.espalier.benchmarks.support.Workload;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/**
 * Loading, constructing and first ticking the rover, in a JVM that has loaded only JMH. The time of
 * the JVM's own start is not included.
 */
@Workload(shots = 3)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class ColdStart {
  @Benchmark
  public Object generated() {
    return new GeneratedRover(rover()).tick();
  }

  @Benchmark
  public Object xml() {
    return new XmlRover(rover()).tick();
  }

  @Benchmark
  public Object gdxAi() {
    var tree = GdxRover.of(rover());
    tree.step();
    return tree;
  }

  private static Rover rover() {
    Rover rover = new Rover();
    rover.world = Worlds.ALL_IS_WELL;
    return rover;
  }
}
