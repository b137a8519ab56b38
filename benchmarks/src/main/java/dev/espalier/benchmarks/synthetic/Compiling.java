package dev.espalier.benchmarks.synthetic;

import dev.espalier.benchmarks.support.Jdk;
import dev.espalier.benchmarks.support.SuiteRun;
import dev.espalier.benchmarks.support.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The javac command, from its start to its exit, on a random tree and its leaves. */
@Workload(reseeded = true)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class Compiling {
  @Param({"200", "2000", "10000"})
  public int nodes;

  private Path folder;
  private List<Path> sources;
  private Path output;

  @Setup(Level.Iteration)
  public void setUp() throws IOException {
    folder = SuiteRun.scratch();
    sources = Contenders.write(Contenders.Shape.RANDOM.of(nodes), true, SuiteRun.scratch());
    output = Contenders.randomTree(nodes).resolve(BuilderSource.GENERATED + ".java");
  }

  /** With the processor. */
  @Benchmark
  public String generated() throws IOException {
    return javac(Jdk.WITH_PROCESSOR);
  }

  /** The same sources without it. */
  @Benchmark
  public String plainJavac() throws IOException {
    return javac(List.of("-proc:none"));
  }

  /** Without it, but with the source that it writes. */
  @Benchmark
  public String plainWithOutput() throws IOException {
    return javac(List.of("-proc:none", output.toString()));
  }

  private String javac(List<String> more) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("-g", "-d", folder.toString()));
    arguments.addAll(more);
    sources.forEach(source -> arguments.add(source.toString()));
    return Jdk.run("javac", arguments);
  }
}
