package dev.espalier.benchmarks.synthetic;

import com.badlogic.gdx.ai.btree.BehaviorTree;
import dev.espalier.benchmarks.support.SuiteRun;
import dev.espalier.benchmarks.support.Workload;
import dev.espalier.runtime.Behavior;
import java.io.IOException;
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

/** A random tree from the run's seed goes round a stream of worlds. An operation is one tick. */
@Workload(everyMode = true, warmup = 6, reseeded = true)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(RandomTrees.TICKS)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class RandomTrees {
  static final int TICKS = 1024;

  @Param({"200", "2000", "10000"})
  public int nodes;

  private Senses[] stream;
  private Senses agent;
  private Behavior generated;
  private BehaviorTree<Senses> gdxAi;
  private int next;

  @Setup
  public void setUp() throws IOException, ReflectiveOperationException {
    Contenders contenders = Contenders.of(Contenders.Shape.RANDOM, nodes);
    stream = Senses.stream(SuiteRun.seed());
    agent = contenders.newAgent();
    generated = contenders.generated(agent);
    gdxAi = contenders.gdxAi(agent);
  }

  @Benchmark
  public int generated() {
    int from = advance();
    for (int tick = from; tick < from + TICKS; tick++) {
      agent.see(stream[tick]);
      generated.tick();
    }
    return agent.work;
  }

  @Benchmark
  public int gdxAi() {
    int from = advance();
    for (int tick = from; tick < from + TICKS; tick++) {
      agent.see(stream[tick]);
      gdxAi.step();
    }
    return agent.work;
  }

  private int advance() {
    next = (next + TICKS) % stream.length;
    return next;
  }
}
