package dev.espalier.benchmarks;

import dev.espalier.benchmarks.support.SuiteRun;
import dev.espalier.benchmarks.support.Workload;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** One benchmark method with one value for each of its parameters. */
record Trial(BenchmarkListEntry entry, Map<String, String> parameters) {
  private static final int WARMUP_ITERATIONS = 4;

  /** The contenders of each workload. */
  static Collection<List<Trial>> byWorkload() {
    return BenchmarkList.defaultList()
        .getAll(OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT), List.of())
        .stream()
        .flatMap(Trial::combinations)
        .collect(Collectors.groupingBy(Trial::workload, TreeMap::new, Collectors.toList()))
        .values();
  }

  private static Stream<Trial> combinations(BenchmarkListEntry entry) {
    Stream<Trial> trials = Stream.of(new Trial(entry, Map.of()));
    for (Map.Entry<String, String[]> each : entry.getParams().orElse(Map.of()).entrySet()) {
      trials =
          trials.flatMap(
              trial -> Stream.of(each.getValue()).map(value -> trial.with(each.getKey(), value)));
    }
    return trials;
  }

  private Trial with(String name, String value) {
    Map<String, String> more = new TreeMap<>(parameters);
    more.put(name, value);
    return new Trial(entry, more);
  }

  Class<?> type() {
    try {
      return Class.forName(entry.getUserClassQName(), false, Trial.class.getClassLoader());
    } catch (ClassNotFoundException stale) {
      throw new IllegalStateException("JMH's list is stale: run mvn clean.", stale);
    }
  }

  Workload plan() {
    return Objects.requireNonNullElse(
        type().getAnnotation(Workload.class), Defaults.class.getAnnotation(Workload.class));
  }

  @Workload
  private interface Defaults {}

  String name() {
    return type().getSimpleName() + "." + contender() + settings();
  }

  String workload() {
    return type().getSimpleName() + settings();
  }

  private String contender() {
    return entry.getUsername().substring(entry.getUsername().lastIndexOf('.') + 1);
  }

  private String settings() {
    return parameters.entrySet().stream().map(each -> " " + each).collect(Collectors.joining());
  }

  Measurement measurement(JvmMode mode, List<Result<?>> rounds) {
    return new Measurement(
        workload(),
        mode,
        contender(),
        rounds.stream().map(Result::getScore).toList(),
        rounds.get(0).getScoreUnit());
  }

  /** One round. */
  Result<?> run(JvmMode mode, Effort effort, boolean verbose) throws RunnerException {
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(Pattern.quote(entry.getUsername()) + "$")
            .jvmArgsPrepend(
                Stream.concat(mode.flags.stream(), SuiteRun.flags().stream())
                    .toArray(String[]::new))
            .shouldFailOnError(true)
            .verbosity(verbose ? VerboseMode.NORMAL : VerboseMode.SILENT);
    parameters.forEach(options::param);
    if (entry.getMode() == Mode.SingleShotTime) {
      options.forks(plan().shots()).warmupIterations(0).measurementIterations(1);
    } else {
      // Only the optimizing compiler is slow to get through a large workload.
      int warmupMillis = effort.warmupMillis * (mode == JvmMode.C2 ? plan().warmup() : 1);
      options
          .forks(1)
          .warmupIterations(warmupMillis == 0 ? 0 : WARMUP_ITERATIONS)
          .warmupTime(TimeValue.milliseconds(warmupMillis / WARMUP_ITERATIONS))
          .measurementIterations(effort.iterations)
          .measurementTime(TimeValue.milliseconds(effort.iterationMillis));
    }
    return new Runner(options.build()).runSingle().getPrimaryResult();
  }
}
