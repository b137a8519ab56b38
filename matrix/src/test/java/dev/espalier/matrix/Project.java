package dev.espalier.matrix;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A user's folder. Its name has a space, as many do. */
record Project(Path folder) {
  static Project create() throws IOException {
    return new Project(Scratch.folder("my robot"));
  }

  /** A copy of a folder in src/test/projects. */
  static Project copyOf(String name) throws IOException {
    Project project = create();
    Path original = Scratch.CHECKOUT.resolve("matrix/src/test/projects").resolve(name);
    for (Path file : Scratch.files(original, "")) {
      project.write(original.relativize(file).toString(), Files.readString(file));
    }
    return project;
  }

  Path resolve(String file) {
    return folder.resolve(file);
  }

  List<Path> javaFiles() throws IOException {
    return Scratch.files(folder, ".java");
  }

  Project write(String file, String text) throws IOException {
    Files.createDirectories(resolve(file).getParent());
    Files.writeString(resolve(file), text);
    return this;
  }

  Project add(Source source) throws IOException {
    return write(
        "src/main/java/" + source.qualifiedName().replace('.', '/') + ".java", source.text());
  }

  /** Replaces text in the one file of this name, wherever it is. */
  Project edit(String fileName, String before, String after) throws IOException {
    List<Path> files = Scratch.files(folder, File.separator + fileName);
    assertEquals(1, files.size(), files::toString);
    String text = Files.readString(files.get(0));
    assertTrue(text.contains(before), () -> fileName + " lacks " + before);
    Files.writeString(files.get(0), text.replace(before, after));
    return this;
  }
}
