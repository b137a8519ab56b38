package dev.espalier.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;

/** The suite's command line. */
final class Arguments {
  static final String USAGE =
      """
      Arguments: [OPTION...] [FILTER...]
        --quick             one short round, for a rough answer
        --smoke             one call of each benchmark, only to see that it runs
        --verbose           show JMH's progress
        --c2, --c1, --xint  the JVM modes; by default C2, and all three for the rover and random trees
        --seed=N            for the random trees; by default a fresh one
        --keep=FOLDER       keep the generated sources and classes in a new folder under this one
        --xml-trees=FOLDER  also time the largest BehaviorTree.CPP tree under this folder
        FILTER              a regular expression found in "Workload.contender name=value"; all by default""";

  Effort effort = Effort.FULL;
  boolean verbose;
  long seed = new Random().nextInt(1_000_000);
  Optional<Path> keep = Optional.empty();
  Optional<Path> xmlTrees = Optional.empty();
  private final Set<JvmMode> modes = EnumSet.noneOf(JvmMode.class);
  private final List<Pattern> filters = new ArrayList<>();

  /** Throws IllegalArgumentException for what it does not understand. */
  Arguments(String... args) {
    for (String arg : args) {
      String value = arg.substring(arg.indexOf('=') + 1);
      switch (arg.replaceFirst("=.*", "=")) {
        case "--quick" -> effort = Effort.QUICK;
        case "--smoke" -> effort = Effort.SMOKE;
        case "--verbose" -> verbose = true;
        case "--c2" -> modes.add(JvmMode.C2);
        case "--c1" -> modes.add(JvmMode.C1);
        case "--xint" -> modes.add(JvmMode.XINT);
        case "--seed=" -> seed = Long.parseLong(value);
        case "--keep=" -> keep = Optional.of(folder(value));
        case "--xml-trees=" -> xmlTrees = Optional.of(folder(value));
        default -> {
          if (arg.startsWith("-")) {
            throw new IllegalArgumentException("Unknown option " + arg);
          }
          filters.add(Pattern.compile(arg));
        }
      }
    }
  }

  private static Path folder(String name) {
    Path folder = Path.of(name).toAbsolutePath();
    if (!Files.isDirectory(folder)) {
      throw new IllegalArgumentException(folder + " is not a folder.");
    }
    return folder;
  }

  boolean selects(String name, JvmMode mode, boolean everyMode) {
    return (modes.isEmpty() ? everyMode || mode == JvmMode.C2 : modes.contains(mode))
        && (filters.isEmpty() || filters.stream().anyMatch(each -> each.matcher(name).find()));
  }
}
