package dev.espalier.tools;

import dev.espalier.compiler.internal.export.Exporter;
import dev.espalier.tools.internal.Refusal;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the files that the processor writes beside the classes. No class is loaded. */
final class CompiledTrees {
  static final String USUAL_PLACES =
      String.join(File.pathSeparator, "target/classes", "build/classes/java/main", ".");

  private CompiledTrees() {}

  /** The XML of the tree with this qualified or simple class name. */
  static byte[] export(String className, String classPath) throws IOException {
    return find(className, classPath, ".xml");
  }

  /** The model of that tree. */
  static byte[] blueprint(String className, String classPath) throws IOException {
    return find(className, classPath, ".tree");
  }

  private static byte[] find(String className, String classPath, String suffix) throws IOException {
    Map<String, byte[]> found = new TreeMap<>();
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      Path path = Path.of(entry);
      if (Files.isRegularFile(path)) {
        try (FileSystem jar = FileSystems.newFileSystem(path)) {
          read(jar.getPath("/"), suffix, found);
        } catch (ProviderNotFoundException notAnArchive) {
          throw new Refusal(entry + " is neither a folder nor a jar.");
        }
      } else {
        read(path, suffix, found);
      }
    }
    List<String> fitting =
        found.containsKey(className)
            ? List.of(className)
            : found.keySet().stream().filter(name -> name.endsWith("." + className)).toList();
    if (fitting.size() != 1) {
      throw new Refusal(
          found.isEmpty()
              ? "There is no compiled tree in "
                  + classPath
                  + ". Build first, or name the classes with --class-path."
              : '"'
                  + className
                  + "\" does not name one compiled tree. There are: "
                  + String.join(", ", found.keySet())
                  + ".");
    }
    return Objects.requireNonNull(found.get(fitting.get(0)));
  }

  private static void read(Path root, String suffix, Map<String, byte[]> found) throws IOException {
    Path folder = root.resolve(Exporter.FOLDER);
    if (Files.isDirectory(folder)) {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.filter(path -> path.toString().endsWith(suffix)).toList()) {
          found.putIfAbsent(
              String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", ""),
              Files.readAllBytes(file));
        }
      }
    }
  }
}
