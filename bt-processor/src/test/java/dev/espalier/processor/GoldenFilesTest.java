package dev.espalier.processor;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.espalier.processor.harness.Compilation;
import dev.espalier.processor.harness.Javac;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** People read and debug generated code, so a change to its text should show in a review. */
class GoldenFilesTest {
  private static final Path GOLDEN = Path.of("src/test/resources/golden");
  private static final String UPDATE = "espalier.updateGolden";

  @ParameterizedTest
  @CsvSource({"priorities, Rover", "timers, Sprinkler", "parallel, Drone", "keys, Courier"})
  void generatedCodeReadsAsRecorded(String folder, String robot) throws IOException {
    Path source = GOLDEN.resolve(folder).resolve(robot + ".java");
    Path expected = source.resolveSibling(robot + "Tree.java");

    Compilation compilation = new Javac().files(source).compile();

    assertEquals(List.of(), compilation.messages());
    String actual = withLineFeeds(compilation.generated("golden/" + expected.getFileName()));
    if (Boolean.getBoolean(UPDATE)) {
      Files.writeString(expected, actual);
    }
    assertEquals(
        Files.exists(expected) ? withLineFeeds(Files.readString(expected)) : "",
        actual,
        "The generated code differs from %s. If that is intended, rewrite the file by running this test with -D%s=true, and review the diff."
            .formatted(expected, UPDATE));
  }

  private static String withLineFeeds(String text) {
    return text.replaceAll("\r\n?", "\n");
  }
}
