package dev.espalier.compiler.internal.export;

import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.xml.NodeModel;
import dev.espalier.compiler.internal.xml.Tag;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Lays out an export as Groot2 does. */
final class XmlWriter {
  private static final Pattern ELEMENT_NAME = Pattern.compile("[A-Za-z_]\\w{0,200}");

  private final StringBuilder out =
      new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  private final Origin origin;

  XmlWriter(Origin origin) {
    this.origin = origin;
  }

  /** The tree as Groot2 writes it. Each of its nodes has the long form's ID. */
  Tag tree(Tag tree) {
    return new Tag(
        tree.name(), tree.attributes(), List.of(shortened(tree.children().get(0))), origin);
  }

  String document(String format, String main, List<Tag> trees, List<NodeModel> models) {
    List<Tag> parts = new ArrayList<>(trees);
    parts.add(tag("TreeNodesModel", models.stream().map(this::model).toList()));
    write(tag("root", parts, "BTCPP_format", format, "main_tree_to_execute", main), 0);
    return out.toString();
  }

  /** With its ID as the element's name, if that can be one. */
  private Tag shortened(Tag node) {
    String id = node.require("ID");
    Map<String, String> attributes = new LinkedHashMap<>(node.attributes());
    boolean isShort =
        !node.name().equals("SubTree")
            && ELEMENT_NAME.matcher(id).matches()
            && !NodeModel.CATEGORIES.contains(id)
            && !id.equals("SubTreePlus");
    if (isShort) {
      attributes.remove("ID");
    }
    return new Tag(
        isShort ? id : node.name(),
        attributes,
        node.children().stream().map(this::shortened).toList(),
        origin);
  }

  private Tag model(NodeModel model) {
    return tag(
        model.category(),
        model.ports().stream()
            .map(
                port ->
                    tag(
                        port.direction().tag(),
                        List.of(),
                        "name",
                        port.name(),
                        "type",
                        port.type(),
                        "default",
                        port.defaultValue()))
            .toList(),
        "ID",
        model.id());
  }

  /** The attributes are names and values in turn; empty ones are left out. */
  private Tag tag(String name, List<Tag> children, String... attributes) {
    Map<String, String> given = new LinkedHashMap<>();
    for (int i = 0; i < attributes.length; i += 2) {
      if (!attributes[i + 1].isEmpty()) {
        given.put(attributes[i], attributes[i + 1]);
      }
    }
    return new Tag(name, given, children, origin);
  }

  private void write(Tag tag, int depth) {
    out.append("  ".repeat(depth)).append('<').append(tag.name());
    tag.attributes()
        .forEach(
            (name, value) -> {
              out.append(' ').append(name).append("=\"");
              value.codePoints().forEach(this::escape);
              out.append('"');
            });
    if (tag.children().isEmpty()) {
      out.append("/>\n");
      return;
    }
    out.append(">\n");
    tag.children().forEach(child -> write(child, depth + 1));
    out.append("  ".repeat(depth)).append("</").append(tag.name()).append(">\n");
  }

  /** The JDK's stream writer leaves line breaks raw, and writes characters that no parser takes. */
  private void escape(int c) {
    switch (c) {
      case '&' -> out.append("&amp;");
      case '<' -> out.append("&lt;");
      case '>' -> out.append("&gt;");
      case '"' -> out.append("&quot;");
      case '\t', '\n', '\r' -> out.append("&#").append(c).append(';');
      default -> {
        boolean isForbidden =
            c < ' ' || c == 0xFFFE || c == 0xFFFF || Character.getType(c) == Character.SURROGATE;
        out.appendCodePoint(isForbidden ? 0xFFFD : c);
      }
    }
  }
}
