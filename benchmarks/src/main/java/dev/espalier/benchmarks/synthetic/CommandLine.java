package dev.espalier.benchmarks.synthetic;

import dev.espalier.benchmarks.support.Jdk;
import dev.espalier.benchmarks.support.SuiteRun;
import dev.espalier.benchmarks.support.Workload;
import dev.espalier.tools.Espalier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Commands on a random tree, each from the start of its JVM to its exit. */
@Workload
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class CommandLine {
  @Param({"200", "10000"})
  public int nodes;

  private Path classes;
  private Path xml;

  @Setup(Level.Iteration)
  public void setUp() throws IOException {
    classes = Contenders.randomTree(nodes);
    xml =
        Files.copy(
            classes.resolve("META-INF/espalier/" + BuilderSource.GENERATED + ".xml"),
            SuiteRun.scratch().resolve("tree.xml"));
  }

  @Benchmark
  public String export() throws IOException {
    return espalier("export", BuilderSource.GENERATED, "-cp", classes.toString());
  }

  @Benchmark
  public String showSvg() throws IOException {
    return espalier("show", xml.toString(), "--format", "svg");
  }

  @Benchmark
  public String scaffold() throws IOException {
    return espalier("scaffold", xml.toString(), "--class", "Robot");
  }

  private static String espalier(String... arguments) throws IOException {
    return Jdk.run(
        "java", Stream.concat(Stream.of(Espalier.class.getName()), Stream.of(arguments)).toList());
  }
}
