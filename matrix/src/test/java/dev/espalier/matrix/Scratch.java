package dev.espalier.matrix;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The folders of a run. All that it writes is outside the checkout, and is gone when it ends. */
final class Scratch {
  static final Path CHECKOUT = Path.of(setting("checkout")).normalize();
  static final Path TOOLS = Path.of(setting("tools"));
  static final String VERSION = setting("version");
  static final Path ROOT = root();

  private Scratch() {}

  static String setting(String name) {
    return Objects.requireNonNull(
        System.getProperty("matrix." + name), "Start the matrix with matrix/run.");
  }

  private static Path root() {
    String kept = System.getProperty("matrix.keep");
    try {
      return (kept == null
              ? Files.createTempDirectory("espalier-matrix")
              : Files.createDirectories(Path.of(kept)))
          .toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Path folder(String prefix) throws IOException {
    return Files.createTempDirectory(ROOT, prefix + "-");
  }

  /** The files below a folder whose names end like this, in order. */
  static List<Path> files(Path folder, String ending) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(file -> Files.isRegularFile(file) && file.toString().endsWith(ending))
          .sorted()
          .toList();
    }
  }

  static String path(Object... entries) {
    return Stream.of(entries).map(Object::toString).collect(Collectors.joining(File.pathSeparator));
  }

  /** Links are removed and not followed, which spares the developer's own Maven repository. */
  static void cleanUp() throws IOException {
    if (System.getProperty("matrix.keep") == null) {
      try (Stream<Path> all = Files.walk(ROOT)) {
        all.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }
}
