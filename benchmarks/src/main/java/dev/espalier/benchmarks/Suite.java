package dev.espalier.benchmarks;

import dev.espalier.benchmarks.support.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/**
 * Runs the benchmarks and prints their ratios: {@code mvn -q -Pbench package -Dbench="ARGUMENTS"}.
 *
 * <p>A workload is a JMH class. Its benchmark methods are the contenders, which are compared with
 * the one named {@code generated}. Each combination of its parameters is a workload of its own.
 */
public final class Suite {
  private final Arguments arguments;
  private final RatioTable table = new RatioTable();
  private final List<String> failures = new ArrayList<>();

  private Suite(Arguments arguments) {
    this.arguments = arguments;
  }

  public static void main(String[] args) throws IOException {
    Arguments arguments;
    try {
      arguments = new Arguments(args);
    } catch (IllegalArgumentException wrong) {
      System.err.println(wrong.getMessage() + "\n" + Arguments.USAGE);
      System.exit(2);
      return;
    }
    Path folder =
        Files.createTempDirectory(
            arguments.keep.orElse(Path.of(System.getProperty("java.io.tmpdir"))), "espalier-bench");
    System.setProperty(Session.FOLDER, folder.toString());
    System.setProperty(Session.SEED, String.valueOf(arguments.seed));
    arguments.xmlTrees.ifPresent(trees -> System.setProperty(Session.XML_TREES, trees.toString()));
    int code;
    try {
      code = new Suite(arguments).run();
    } finally {
      if (arguments.keep.isEmpty()) {
        delete(folder);
      }
    }
    System.exit(code);
  }

  private int run() {
    System.out.printf("Java %s, --seed=%d%n%n", Runtime.version(), arguments.seed);
    for (JvmMode mode : JvmMode.values()) {
      for (Trial trial : Trial.all()) {
        if (arguments.selects(trial.name(), mode, trial.plan().everyMode())) {
          measure(trial, mode);
        }
      }
    }
    if (table.isEmpty() && failures.isEmpty()) {
      System.err.println("No benchmark was run.\n" + Arguments.USAGE);
      return 2;
    }
    System.out.print(table.toMarkdown());
    failures.forEach(name -> System.out.println("Failed: " + name));
    return failures.isEmpty() ? 0 : 1;
  }

  /** One failure does not cost the results of a long run. */
  private void measure(Trial trial, JvmMode mode) {
    String name = mode + " " + trial.name();
    try {
      Measurement measurement = trial.run(mode, arguments.effort, arguments.verbose);
      System.err.println(name + ": " + measurement.figure());
      table.add(measurement);
    } catch (RunnerException failure) {
      failures.add(name);
      failure.printStackTrace(System.err);
    }
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
