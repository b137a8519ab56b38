package dev.espalier.tools.internal.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.espalier.compiler.KindInfo;
import dev.espalier.runtime.Outline;
import dev.espalier.tools.internal.replay.Step;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds the page, and the messages that its script reads. */
public final class Page {
  /** It writes "<" as an escape, so no text of the user's can end the element that holds it. */
  private static final Gson JSON = new Gson();

  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{([\\w./-]+)}}");

  private record NodeData(
      String kind,
      String name,
      String detail,
      String source,
      List<Integer> children,
      KindInfo traits) {}

  /**
   * Everything that the page learns comes as one of these; each part may be absent.
   *
   * @param nodes begin a new recording
   */
  record Message(
      @Nullable String title,
      @Nullable List<NodeData> nodes,
      @Nullable List<Step> steps,
      @Nullable String notice) {

    static Message of(Outline tree, List<Step> steps, String notice) {
      List<NodeData> nodes = new ArrayList<>();
      for (int n = 0; n < tree.size(); n++) {
        String kind = tree.kind(n);
        List<Integer> children = IntStream.of(tree.children(n)).boxed().toList();
        nodes.add(
            new NodeData(
                kind, tree.name(n), tree.detail(n), tree.source(n), children, KindInfo.of(kind)));
      }
      return new Message(tree.title(), nodes, steps, notice);
    }

    String json() {
      return JSON.toJson(this);
    }
  }

  private Page() {}

  /** A page that holds a whole recording, and needs nothing else. */
  public static String replay(Outline tree, List<Step> steps, String notice) {
    return holding(Message.of(tree, steps, notice).json());
  }

  /** A page that asks its server for the recording. */
  static String live() {
    return holding("null");
  }

  private static String holding(String recording) {
    UnaryOperator<String> content = name -> name.equals("recording") ? recording : resource(name);
    Matcher page = PLACEHOLDER.matcher(resource("page.html"));
    return page.replaceAll(found -> Matcher.quoteReplacement(content.apply(found.group(1))));
  }

  private static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
