package dev.espalier.benchmarks.synthetic;

import dev.espalier.benchmarks.support.Jdk;
import dev.espalier.benchmarks.support.Workload;
import dev.espalier.runtime.Behavior;
import dev.espalier.testkit.Twin;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * What a first test of a random tree waits for in a new JVM: making the twin, and then exploring it
 * within the default bounds.
 */
@Workload
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class Exploring {
  @Param({"20", "2000"})
  public int nodes;

  private Class<? extends Behavior> tree;

  @Setup
  public void setUp() throws IOException, ClassNotFoundException {
    tree =
        Jdk.loader(Contenders.randomTree(nodes))
            .loadClass(BuilderSource.GENERATED)
            .asSubclass(Behavior.class);
  }

  @Benchmark
  public Object twin() {
    return Twin.of(tree);
  }

  @Benchmark
  public Object twinAndExplore() {
    return Twin.of(tree).explore().check(tick -> {});
  }
}
