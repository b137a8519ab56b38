package dev.espalier.benchmarks.xml;

import dev.espalier.benchmarks.support.Jdk;
import dev.espalier.benchmarks.support.SuiteRun;
import dev.espalier.benchmarks.support.Workload;
import dev.espalier.benchmarks.synthetic.Senses;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.NanoClock;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * The {@link LargestTree} of the user's folder, with leaves by the {@link Filler}, goes through a
 * stream of worlds at 50 Hz. Instances with different {@link Inputs} take turns. An operation is
 * one tick.
 */
@Workload(warmup = 3)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Senses.STREAM_LENGTH)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class RealTree {
  private static final int TICKS_IN_A_ROW = 128;

  private final Behavior[] trees = new Behavior[Senses.STREAM_LENGTH / TICKS_IN_A_ROW];
  private final ManualClock clock = new ManualClock();
  private Senses[] stream;
  private Senses senses;

  /** Which tree it is, and how much of its work is the leaves'. */
  public static String describe() throws IOException, ReflectiveOperationException {
    RealTree workload = new RealTree();
    workload.setUp();
    return String.format(
        Locale.ROOT,
        "RealTree calls %.2f leaves in a tick. It is %s",
        (double) workload.generated() / Senses.STREAM_LENGTH,
        Files.readString(SuiteRun.prepared(LargestTree.class).resolve(LargestTree.DESCRIPTION)));
  }

  @Setup
  public void setUp() throws IOException, ReflectiveOperationException {
    ClassLoader classes = Jdk.loader(SuiteRun.prepared(LargestTree.class));
    Object robot = classes.loadClass(LargestTree.ROBOT).getConstructor().newInstance();
    Constructor<?> newTree =
        classes
            .loadClass(LargestTree.ROBOT + "Tree")
            .getConstructor(robot.getClass(), NanoClock.class);
    Inputs inputs = new Inputs(LargestTree.xmlFiles(SuiteRun.xmlTrees()), SuiteRun.seed());
    for (int i = 0; i < trees.length; i++) {
      trees[i] = (Behavior) newTree.newInstance(robot, clock);
      inputs.draw(trees[i]);
    }
    stream = Senses.stream(SuiteRun.seed());
    senses = (Senses) ((Supplier<?>) robot).get();
  }

  @Benchmark
  public int generated() {
    for (int tick = 0; tick < stream.length; tick++) {
      senses.see(stream[tick]);
      clock.advanceMillis(20);
      trees[tick / TICKS_IN_A_ROW].tick();
    }
    return senses.work;
  }
}
