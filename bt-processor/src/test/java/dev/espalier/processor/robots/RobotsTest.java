package dev.espalier.processor.robots;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.espalier.processor.harness.Compilation;
import dev.espalier.processor.harness.Javac;
import java.io.File;
import java.io.IOException;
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
  private static Compilation team;

  @BeforeAll
  static void compile() throws IOException {
    Path library = folder.resolve("library");
    new Javac().files(TEAM.resolveSibling("library")).outputTo(library).compile().assertSucceeded();
    team =
        new Javac()
            .options("-Xlint:all,-processing")
            .files(TEAM)
            .library(library)
            .outputTo(folder.resolve("team"))
            .compile()
            .assertSucceeded();
  }

  @TestFactory
  List<DynamicTest> treesDoWhatTheirSourceSays() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Path file : Javac.javaFiles(TEAM)) {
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
        team.messages().stream()
            .filter(
                message -> message.file().isEmpty() || Path.of(message.file()).startsWith(folder))
            .toList());
  }

  private static void run(String name) throws ReflectiveOperationException {
    team.reload().load(name).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
  }
}
