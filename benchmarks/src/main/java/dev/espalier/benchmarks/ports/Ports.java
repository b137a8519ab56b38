package dev.espalier.benchmarks.ports;

import dev.espalier.benchmarks.support.Workload;
import dev.espalier.runtime.Behavior;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** XML's ports and scripts beside the builder with plain fields. An operation is one tick. */
@Workload
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Ports.TICKS)
@State(Scope.Thread)
public class Ports {
  static final int TICKS = 4096;

  private final int[] readings = new Random(1).ints(TICKS, 0, 640).toArray();
  private final Cart cart = new Cart();
  private final Behavior generated = new CartFromBuilder(cart);
  private final Behavior portsOnFields = new CartWithFields(cart);
  private final Behavior portsOnKeys = new CartWithKeys(cart);
  private final Behavior scripts = new CartWithScripts(cart);

  @Benchmark
  public long generated() {
    return run(generated);
  }

  @Benchmark
  public long portsOnFields() {
    return run(portsOnFields);
  }

  @Benchmark
  public long portsOnKeys() {
    return run(portsOnKeys);
  }

  @Benchmark
  public long scripts() {
    return run(scripts);
  }

  private long run(Behavior tree) {
    for (int reading : readings) {
      cart.sensor = reading;
      tree.tick();
    }
    return cart.driven;
  }
}
