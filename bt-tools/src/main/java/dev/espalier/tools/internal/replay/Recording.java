package dev.espalier.tools.internal.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.compiler.StoredTree;
import dev.espalier.runtime.Outline;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what a flight recorder wrote, from a file or as it arrives from a live feed. */
public final class Recording {
  private static final int VERSION = 1;
  private static final Pattern HEADER =
      Pattern.compile("\\uFEFF?espalier-recording (\\d{1,9})(?: (\\d{1,9}))?.*");

  /** Far more than a recorder writes, so that a file of another kind is refused quickly. */
  private static final int MAX_LINE_BYTES = 4 << 20;

  private final InputStream in;
  private final String source;
  private final Outline tree;
  private final Steps steps;
  private int lines;
  private boolean ended;
  private String damage = "";

  /**
   * Reads as far as the end of the tree.
   *
   * @param source names the stream in messages
   * @throws IOException also if it is no recording
   */
  public Recording(InputStream in, String source) throws IOException {
    this.in = new BufferedInputStream(in);
    this.source = source;
    Matcher header = HEADER.matcher(line().orElse(""));
    if (header.matches() && Integer.parseInt(header.group(1)) != VERSION) {
      throw new IOException(
          "%s is a recording of format %s, and this Espalier reads format %d"
              .formatted(source, header.group(1), VERSION));
    } else if (!header.matches() || header.group(2) == null) {
      throw new IOException(
          source + " is not a recording: it lacks the line \"espalier-recording 1 NODES\"");
    }
    tree = readTree(Integer.parseInt(header.group(2)));
    steps = new Steps(tree);
  }

  private Outline readTree(int nodes) throws IOException {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i <= nodes; i++) {
      String cut = source + " ends inside its tree, before any tick";
      text.append(line().orElseThrow(() -> new IOException(cut))).append('\n');
    }
    try {
      Outline outline = new Outline(text.toString());
      int[] depths = new int[nodes];
      for (int node = nodes - 2; node >= 0; node--) {
        depths[node] = depths[outline.parent(node)] + 1;
        if (depths[node] >= StoredTree.MAX_DEPTH) {
          throw new IllegalArgumentException(
              "it is more than " + StoredTree.MAX_DEPTH + " levels deep");
        }
      }
      return outline;
    } catch (IllegalArgumentException damaged) {
      throw new IOException(source + " has a damaged tree: " + damaged.getMessage(), damaged);
    }
  }

  public Outline tree() {
    return tree;
  }

  /** Whether the stream is over, or damaged. */
  public boolean ended() {
    return ended;
  }

  /** Why the reading stopped before the end of the stream; empty if it did not. */
  public String damage() {
    return damage;
  }

  /** Reads to the end. */
  public List<Step> all() throws IOException {
    while (!ended) {
      readBatch();
    }
    return steps.take();
  }

  /** Reads to the next empty line, and gives the steps that are new or have grown. */
  public List<Step> nextBatch() throws IOException {
    readBatch();
    return steps.take();
  }

  private void readBatch() throws IOException {
    for (String line = line().orElse(""); !line.isEmpty(); line = line().orElse("")) {
      try {
        steps.add(line);
      } catch (IllegalArgumentException damaged) {
        stop("is damaged: " + damaged.getMessage());
      }
    }
  }

  /** A line counts only with its line break, or "s12" cut short would pass for "s1". */
  private Optional<String> line() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    lines++;
    while (!ended) {
      int next = in.read();
      if (next == '\n') {
        String text = line.toString(UTF_8);
        return Optional.of(text.endsWith("\r") ? text.substring(0, text.length() - 1) : text);
      } else if (next < 0 && line.size() == 0) {
        ended = true;
      } else if (next < 0 || line.size() == MAX_LINE_BYTES) {
        stop("has no end");
      } else {
        line.write(next);
      }
    }
    return Optional.empty();
  }

  private void stop(String fault) {
    ended = true;
    damage = "Line %d of %s %s. The ticks before it are shown.".formatted(lines, source, fault);
  }
}
