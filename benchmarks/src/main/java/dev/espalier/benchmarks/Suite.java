package dev.espalier.benchmarks;

import java.util.EnumSet;
import java.util.Set;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs the benchmarks and prints their ratios: {@code mvn -q -Pbench package -Dbench="ARGUMENTS"}.
 *
 * <p>A workload is a JMH class. Its benchmark methods are the contenders, which are compared with
 * the one named {@code generated}. Each combination of its parameters is a workload of its own.
 */
public final class Suite {
  private static final String USAGE =
      """
      Arguments: [--quick] [--verbose] [--c2] [--c1] [--xint] [FILTER...]
        --quick    one short fork, for a rough answer
        --verbose  show JMH's progress
        --c2, ...  the JVM modes to run; all by default
        FILTER     a regular expression found in Workload.contender; all by default""";

  private Suite() {}

  public static void main(String[] args) throws RunnerException {
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .forks(3)
            .warmupIterations(4)
            .warmupTime(TimeValue.seconds(1))
            .measurementIterations(5)
            .measurementTime(TimeValue.seconds(1))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    Set<JvmMode> modes = EnumSet.noneOf(JvmMode.class);
    for (String arg : args) {
      switch (arg) {
        case "--quick" ->
            options
                .forks(1)
                .warmupTime(TimeValue.milliseconds(400))
                .measurementTime(TimeValue.milliseconds(200));
        case "--verbose" -> options.verbosity(VerboseMode.NORMAL);
        case "--c2" -> modes.add(JvmMode.C2);
        case "--c1" -> modes.add(JvmMode.C1);
        case "--xint" -> modes.add(JvmMode.XINT);
        default -> {
          if (arg.startsWith("-")) {
            refuse("Unknown option " + arg);
          }
          options.include(arg);
        }
      }
    }

    RatioTable table = new RatioTable();
    for (JvmMode mode : modes.isEmpty() ? EnumSet.allOf(JvmMode.class) : modes) {
      System.err.println("Measuring with " + mode + " on Java " + Runtime.version());
      try {
        new Runner(
                new OptionsBuilder()
                    .parent(options.build())
                    .jvmArgsPrepend(mode.flags.toArray(String[]::new))
                    .build())
            .run()
            .forEach(run -> table.add(Measurement.of(mode, run)));
      } catch (NoBenchmarksException e) {
        refuse("No benchmark matches " + options.build().getIncludes());
      }
    }
    System.out.print(table.toMarkdown());
  }

  private static void refuse(String reason) {
    System.err.println(reason + "\n" + USAGE);
    System.exit(2);
  }
}
