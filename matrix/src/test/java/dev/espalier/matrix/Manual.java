package dev.espalier.matrix;

import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;

/** The code blocks of the documentation, so that what is tested is what users copy. */
final class Manual {
  private static final Pattern BLOCK =
      Pattern.compile("^```\\w*\n(.*?)^```", Pattern.DOTALL | Pattern.MULTILINE);

  private Manual() {}

  /** The first block of a page that holds this text. */
  static String block(String page, String text) throws IOException {
    return BLOCK
        .matcher(Files.readString(Scratch.CHECKOUT.resolve(page)))
        .results()
        .map(block -> block.group(1))
        .filter(block -> block.contains(text))
        .findFirst()
        .orElseThrow(() -> new AssertionError(page + " has no code block with " + text));
  }

  static String mavenSetUp() throws IOException {
    return block("README.md", "<annotationProcessorPaths>");
  }

  static String gradleSetUp() throws IOException {
    return block("README.md", "annotationProcessor(");
  }

  static String javacSetUp() throws IOException {
    return block("docs/setup.md", "-processorpath");
  }

  static Source firstExample() throws IOException {
    return new Source(block("README.md", "@BehaviorTree"));
  }
}
