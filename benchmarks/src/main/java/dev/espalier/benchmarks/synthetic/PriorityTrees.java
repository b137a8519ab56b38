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

/** A priority tree from the run's seed goes round a stream of worlds. An operation is one tick. */
@Workload(reseeded = true)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Senses.STREAM_LENGTH)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class PriorityTrees {
  @Param({"20", "90", "200"})
  public int nodes;

  @Param({"false", "true"})
  public boolean hooks;

  private long[] stream;
  private Senses agent;
  private Behavior generated;
  private Behavior byHand;
  private BehaviorTree<Senses> gdxAi;

  @Setup
  public void setUp() throws IOException, ReflectiveOperationException {
    Contenders contenders =
        Contenders.of(
            hooks ? Contenders.Shape.PRIORITIES_WITH_HOOKS : Contenders.Shape.PRIORITIES, nodes);
    stream = Senses.packed(Senses.calmStream(SuiteRun.seed()));
    agent = contenders.newAgent();
    generated = contenders.generated(agent);
    byHand = contenders.byHand(agent);
    gdxAi = contenders.gdxAi(agent);
  }

  @Benchmark
  public int generated() {
    return play(generated);
  }

  @Benchmark
  public int handWritten() {
    return play(byHand);
  }

  @Benchmark
  public int gdxAi() {
    for (long world : stream) {
      agent.see(world);
      gdxAi.step();
    }
    return agent.work;
  }

  /** Each fork runs one contender, so the call has one target. */
  private int play(Behavior tree) {
    for (long world : stream) {
      agent.see(world);
      tree.tick();
    }
    return agent.work;
  }
}
