package dev.espalier.benchmarks.synthetic;

import com.badlogic.gdx.ai.btree.BehaviorTree;
import dev.espalier.benchmarks.support.Workload;
import dev.espalier.runtime.Behavior;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A sequence resumes its last child, after long actions that are done. An operation is a tick. */
@Workload
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
// gdx-ai recurses for each sibling that it finishes in one tick.
@Fork(jvmArgsAppend = "-Xss64m")
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class Resuming {
  @Param({"10", "2000"})
  public int siblings;

  private Senses agent;
  private Behavior generated;
  private BehaviorTree<Senses> gdxAi;

  @Setup
  public void setUp() throws IOException, ReflectiveOperationException {
    Contenders contenders = Contenders.of(Contenders.Shape.RESUMING, siblings);
    agent = contenders.newAgent();
    generated = contenders.generated(agent);
    gdxAi = contenders.gdxAi(agent);
    agent.done = (1 << Sketch.Form.MOVE.methods) - 1;
    generated.tick();
    gdxAi.step();
  }

  @Benchmark
  public int generated() {
    generated.tick();
    return agent.work;
  }

  @Benchmark
  public int gdxAi() {
    gdxAi.step();
    return agent.work;
  }
}
