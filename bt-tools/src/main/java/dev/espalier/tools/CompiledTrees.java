package dev.espalier.tools;

import dev.espalier.compiler.Refusal;
import dev.espalier.compiler.StoredTree;
import java.io.ByteArrayInputStream;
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

  /** The tree with this qualified or simple class name. */
  static StoredTree find(String className, String classPath) throws IOException {
    Map<String, byte[]> found = new TreeMap<>();
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      Path path = Path.of(entry);
      if (Files.isRegularFile(path)) {
        try (FileSystem jar = FileSystems.newFileSystem(path)) {
          read(jar.getPath("/"), found);
        } catch (ProviderNotFoundException notAnArchive) {
          throw new Refusal(entry + " is neither a folder nor a jar.");
        }
      } else {
        read(path, found);
      }
    }
    List<String> fitting =
        found.containsKey(className)
            ? List.of(className)
            : found.keySet().stream().filter(name -> name.endsWith("." + className)).toList();
    if (found.isEmpty()) {
      throw new Refusal(
          "There is no compiled tree in %s. Build first, or name the classes with --class-path."
              .formatted(classPath));
    } else if (fitting.size() != 1) {
      String all = String.join(", ", found.keySet());
      throw new Refusal(
          "\"%s\" does not name one compiled tree. There are: %s.".formatted(className, all));
    }
    try {
      return StoredTree.read(
          new ByteArrayInputStream(Objects.requireNonNull(found.get(fitting.get(0)))));
    } catch (IOException misfit) {
      throw new Refusal(
          className
              + " was compiled by another version of Espalier, or is damaged. Build it again.");
    }
  }

  private static void read(Path root, Map<String, byte[]> found) throws IOException {
    Path folder = root.resolve(StoredTree.FOLDER);
    if (Files.isDirectory(folder)) {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.filter(path -> path.toString().endsWith(".tree")).toList()) {
          found.putIfAbsent(
              String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", ""),
              Files.readAllBytes(file));
        }
      }
    }
  }
}
