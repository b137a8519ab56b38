package dev.espalier.benchmarks.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What all JVMs of one run of the suite share. It reaches them as system properties. */
public final class SuiteRun {
  public static final String SEED = "espalier.bench.seed";
  public static final String FOLDER = "espalier.bench.folder";
  public static final String XML_TREES = "espalier.bench.xmlTrees";

  private SuiteRun() {}

  public static long seed() {
    return Long.parseLong(required(SEED));
  }

  public static Path xmlTrees() {
    return Path.of(required(XML_TREES));
  }

  /** A new, empty folder. */
  public static Path scratch() throws IOException {
    return Files.createTempDirectory(Path.of(required(FOLDER)), "scratch");
  }

  /**
   * The folder that {@code maker}'s main method has filled, given the folder and the arguments. It
   * runs once for each seed, and in a JVM of its own, so that it leaves nothing in the profiles or
   * the JIT's queue of a JVM that is timed.
   */
  public static Path prepared(Class<?> maker, Object... arguments) throws IOException {
    List<String> words = Stream.of(arguments).map(String::valueOf).toList();
    String name =
        maker.getSimpleName() + (String.join("-", words) + "-" + seed()).replaceAll("\\W+", "-");
    Path folder = Path.of(required(FOLDER), name);
    if (!Files.exists(folder)) {
      Path unfinished = scratch();
      List<String> command = new ArrayList<>(flags());
      command.addAll(List.of("-XX:TieredStopAtLevel=1", "-Xss64m", maker.getName()));
      command.add(unfinished.toString());
      command.addAll(words);
      Jdk.run("java", command);
      Files.move(unfinished, folder);
    }
    return folder;
  }

  /** The options that make a new JVM a part of this run. */
  public static List<String> flags() {
    return Stream.of(SEED, FOLDER, XML_TREES)
        .filter(key -> System.getProperty(key) != null)
        .map(key -> "-D" + key + "=" + System.getProperty(key))
        .toList();
  }

  private static String required(String key) {
    return Objects.requireNonNull(System.getProperty(key), key + " is not set; Suite sets it.");
  }
}
