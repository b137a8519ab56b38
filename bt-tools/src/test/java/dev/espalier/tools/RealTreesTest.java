package dev.espalier.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.espalier.compiler.internal.xml.Tag;
import dev.espalier.compiler.internal.xml.XmlFile;
import dev.espalier.runtime.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Scaffolds, compiles and constructs the trees of real robots, where a folder of those is at hand.
 */
class RealTreesTest {
  private static final Path REAL_TREES =
      Path.of(System.getProperty("espalier.realTrees", "../../shared/real-trees"));

  /** The mistakes that their authors made, by a part of the message. */
  private static final List<String> MISTAKES = List.of("did you mean \"Inverter\"?");

  @TempDir Path copy;

  @Test
  void everyTreeWhoseSubtreesAreAllThereConstructs() throws Exception {
    assumeTrue(Files.isDirectory(REAL_TREES), "No real trees at " + REAL_TREES.toAbsolutePath());
    List<Path> sources = new ArrayList<>();
    List<String> refusals = new ArrayList<>();
    for (Path file : copyAll()) {
      for (Tag tree : XmlFile.read(file).root().children("BehaviorTree")) {
        // With its whole repository, a tree also gets the node models that are kept elsewhere.
        Path repository = copy.resolve(copy.relativize(file).getName(0));
        String robot = "Robot" + sources.size();
        Run run =
            Run.of(
                "scaffold",
                file,
                "--class",
                robot,
                "--tree",
                tree.attribute("ID").orElse(""),
                "--with",
                repository);
        if (run.code() == 0) {
          sources.add(file.resolveSibling(robot + ".java"));
        } else if (!run.err().contains("[UnknownTree]")
            && MISTAKES.stream().noneMatch(run.err()::contains)) {
          refusals.add(run.err());
        }
      }
    }
    Compilation compilation = Compilation.of(copy.resolve("classes"), sources);
    refusals.addAll(compilation.errors());
    assertEquals("", String.join("\n", refusals));
    assertTrue(sources.size() >= 100, "only " + sources.size() + " trees");
    for (Path source : sources) {
      assertEquals(
          Status.FAILURE,
          compilation.construct(source.getFileName().toString().replace(".java", "")).status());
    }
  }

  private List<Path> copyAll() throws IOException {
    List<Path> copies = new ArrayList<>();
    try (Stream<Path> files = Files.walk(REAL_TREES)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".xml")).sorted().toList()) {
        Path target = copy.resolve(REAL_TREES.relativize(file).toString());
        Files.createDirectories(target.getParent());
        copies.add(Files.write(target, Files.readAllBytes(file)));
      }
    }
    return copies;
  }
}
