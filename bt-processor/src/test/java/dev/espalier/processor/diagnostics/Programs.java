package dev.espalier.processor.diagnostics;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes whole programs of snippets, around the robot that docs/diagnostics.md begins with. */
public final class Programs {
  static final String PAGE = read();

  private static final Pattern TREE_BODY =
      Pattern.compile("^(return|var|for|if|int) (?!\\w+(\\(|;))|^return ", Pattern.MULTILINE);
  private static final String ROVER =
      blocks(PAGE).get(0).replaceAll("\\s+", " ").replaceAll("} $", "");

  private Programs() {}

  private static String read() {
    try {
      return Files.readString(Path.of("../docs/diagnostics.md"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<String> blocks(String markdown) {
    return Pattern.compile("```java\n(.*?)```", Pattern.DOTALL)
        .matcher(markdown)
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  /**
   * Members, and then perhaps the body of a tree method. Lines and columns stay as they are, but
   * for the first line of that body.
   */
  public static String rover(String written) {
    String snippet = written.replaceFirst("^// (Wrong|Right)", "");
    Matcher body = TREE_BODY.matcher(snippet);
    String members = snippet;
    if (body.find()) {
      String before = snippet.substring(0, body.start());
      members =
          (before.isEmpty() ? "" : before.substring(0, before.length() - 1))
              + " @BehaviorTree static Node<Rover> tree(TreeBuilder<Rover> bt) {\n"
              + snippet.substring(body.start())
              + "\n}";
    }
    return "import " + Library.class.getName() + "; " + ROVER + members + "\n}";
  }

  public static ProgramBatch build(Collection<String> snippets) {
    return ProgramBatch.of(snippets.stream().map(Programs::rover).toList());
  }
}
