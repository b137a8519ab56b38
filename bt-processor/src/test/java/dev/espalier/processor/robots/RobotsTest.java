package dev.espalier.processor.robots;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.espalier.processor.EspalierProcessor;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles the robots in src/test/robots/team against the class files of a library, and runs them.
 * Each has a main method that checks its own trees.
 */
class RobotsTest {
  private static final Path TEAM = Path.of("src/test/robots/team");

  @TempDir static Path folder;
  private static Build library;
  private static Build team;

  @BeforeAll
  static void compile() throws IOException {
    library =
        Build.of(
            TEAM.resolveSibling("library"),
            folder.resolve("library"),
            List.of(),
            new EspalierProcessor());
    assertEquals(List.of(), library.errors());
    team =
        Build.of(TEAM, folder.resolve("team"), List.of(library.output()), new EspalierProcessor());
    assertEquals(List.of(), team.errors());
  }

  @TestFactory
  List<DynamicTest> treesDoWhatTheirSourceSays() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Path file : Build.javaFiles(TEAM)) {
      if (Files.readString(file).contains("void main(")) {
        String name =
            TEAM.relativize(file).toString().replace(".java", "").replace(File.separatorChar, '.');
        tests.add(dynamicTest(name, () -> run(name)));
      }
    }
    assertFalse(tests.isEmpty());
    return tests;
  }

  @Test
  void generatedCodeHasNoWarnings() {
    assertEquals(
        List.of(),
        team.diagnostics().stream()
            .filter(
                message ->
                    message.getSource() == null
                        || Path.of(message.getSource().toUri()).startsWith(folder))
            .toList());
  }

  private static void run(String name) throws IOException, ReflectiveOperationException {
    URL[] classPath = {team.output().toUri().toURL(), library.output().toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(classPath, RobotsTest.class.getClassLoader())) {
      loader.loadClass(name).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
    }
  }
}
