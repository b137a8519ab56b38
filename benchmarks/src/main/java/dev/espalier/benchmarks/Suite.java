package dev.espalier.benchmarks;

import dev.espalier.benchmarks.rover.RoverVariants;
import dev.espalier.benchmarks.rover.RunLoop;
import dev.espalier.benchmarks.support.SuiteRun;
import dev.espalier.benchmarks.xml.RealTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.openjdk.jmh.results.Result;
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
  private final Set<String> notes = new LinkedHashSet<>();
  private final List<String> failures = new ArrayList<>();

  private Suite(Arguments arguments) {
    this.arguments = arguments;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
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
    System.setProperty(SuiteRun.FOLDER, folder.toString());

    arguments.xmlTrees.ifPresent(trees -> System.setProperty(SuiteRun.XML_TREES, trees.toString()));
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

  private int run() throws InterruptedException {
    System.out.printf("Java %s, --seed=%d%n%n", Runtime.version(), arguments.seed);
    for (JvmMode mode : JvmMode.values()) {
      for (List<Trial> contenders : Trial.byWorkload()) {
        List<Trial> selected =
            contenders.stream()
                .filter(trial -> arguments.selects(trial.name(), mode, trial.plan().everyMode()))
                .toList();
        if (!selected.isEmpty()) {
          measure(selected, mode);
        }
      }
      addCostOfAnEvent(mode);
    }
    // Its JVM is this one, which has the default mode.
    if (arguments.selects(RunLoop.class.getSimpleName(), JvmMode.C2, false)) {
      addJitter();
    }
    if (table.isEmpty() && notes.isEmpty() && failures.isEmpty()) {
      System.err.println("No benchmark was selected.\n" + Arguments.USAGE);
      return 2;
    }
    System.out.print(table.toMarkdown());
    notes.forEach(note -> System.out.println("\n" + note));
    failures.forEach(name -> System.out.println("Failed: " + name));
    return failures.isEmpty() ? 0 : 1;
  }

  /** The contenders take turns. One failure does not cost the results of a long run. */
  private void measure(List<Trial> contenders, JvmMode mode) {
    Trial first = contenders.get(0);
    boolean needsXml = first.type() == RealTree.class;
    if (needsXml && arguments.xmlTrees.isEmpty()) {
      notes.add(first.name() + " was skipped: it needs --xml-trees=FOLDER.");
      return;
    }
    try {
      Map<Trial, List<Result<?>>> results = new LinkedHashMap<>();
      for (int round = 0; round < arguments.effort.rounds; round++) {
        long seed = arguments.seed + (first.plan().reseeded() ? round : 0);
        System.setProperty(SuiteRun.SEED, String.valueOf(seed));
        for (Trial trial : contenders) {
          results
              .computeIfAbsent(trial, key -> new ArrayList<>())
              .add(trial.run(mode, arguments.effort, arguments.verbose));
        }
      }
      results.forEach(
          (trial, rounds) -> {
            Measurement measurement = trial.measurement(mode, rounds);
            System.err.println(mode + " " + trial.name() + ": " + measurement.figure());
            table.add(measurement);
          });
      if (needsXml) {
        notes.add(RealTree.describe());
      }
    } catch (RunnerException | IOException | ReflectiveOperationException failure) {
      failures.add(mode + " " + first.workload());
      failure.printStackTrace(System.err);
    }
  }

  /** What recording adds to the untraced tick, shared among the tick's events. */
  private void addCostOfAnEvent(JvmMode mode) {
    String workload = RoverVariants.class.getSimpleName();
    Optional<Measurement> untraced = table.find(workload, mode, RatioTable.BASELINE);
    for (String contender : List.of("recorded", "recordedNoClock")) {
      Optional<Measurement> recorded = table.find(workload, mode, contender);
      if (untraced.isPresent() && recorded.isPresent()) {
        double events = RoverVariants.eventsPerTick();
        List<Double> nanos =
            recorded.get().against(untraced.get(), (with, without) -> (with - without) / events);
        String name = String.format(Locale.ROOT, "%s, %.1f events a tick", workload, events);
        table.add(new Measurement(name, mode, contender, nanos, "ns/event"));
      }
    }
  }

  /**
   * The worst gap of one run is a matter of luck, so the two take turns, and swap who goes first.
   */
  private void addJitter() throws InterruptedException {
    int ticks = Math.max(100, 2 * arguments.effort.iterations * arguments.effort.iterationMillis);
    List<long[]> ticker = new ArrayList<>();
    List<long[]> executor = new ArrayList<>();
    for (int turn = 0; turn < 2 * arguments.effort.rounds; turn++) {
      if (turn % 4 == 0 || turn % 4 == 3) {
        ticker.add(new RunLoop(ticks).underTicker());
      } else {
        executor.add(new RunLoop(ticks).underExecutor());
      }
    }
    addJitter(RatioTable.BASELINE, ticker);
    addJitter("executor", executor);
  }

  private void addJitter(String contender, List<long[]> runs) {
    for (int percentile : new int[] {50, 99, 100}) {
      List<Double> micros =
          runs.stream()
              .map(sorted -> sorted[(sorted.length - 1) * percentile / 100] / 1e3)
              .toList();
      String name = "RunLoop jitter, percentile %3d".formatted(percentile);
      table.add(new Measurement(name, JvmMode.C2, contender, micros, "us"));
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
