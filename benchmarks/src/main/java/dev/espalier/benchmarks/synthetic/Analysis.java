package dev.espalier.benchmarks.synthetic;

import dev.espalier.benchmarks.support.SuiteRun;
import dev.espalier.benchmarks.support.Workload;
import dev.espalier.compiler.internal.check.Checks;
import dev.espalier.compiler.internal.check.WorstTick;
import dev.espalier.compiler.internal.contract.Proofs;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.store.TreeFormat;
import dev.espalier.compiler.internal.store.TreeReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The checks and proofs on a {@link ContractTree}, in a warm JVM. */
@Workload(warmup = 2)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class Analysis {
  @Param({"2000", "20000"})
  public int nodes;

  private TreeModel tree;

  @Setup
  public void setUp() throws IOException {
    Path folder = SuiteRun.prepared(ContractTree.class, nodes);
    try (InputStream bytes =
        Files.newInputStream(folder.resolve(TreeFormat.resource(BuilderSource.GENERATED)))) {
      tree = TreeReader.read(bytes);
    }
    if (Proofs.of(tree).proved().isEmpty()) {
      throw new IllegalStateException("The tree has no contracts to prove.");
    }
  }

  @Benchmark
  public Object warnings() {
    return Checks.findings(tree);
  }

  @Benchmark
  public Object proofs() {
    return Proofs.of(tree);
  }

  @Benchmark
  public Object worstTick() {
    return WorstTick.byCalls(tree);
  }
}
