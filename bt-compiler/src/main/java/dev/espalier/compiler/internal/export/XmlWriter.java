package dev.espalier.compiler.internal.export;

import dev.espalier.compiler.internal.xml.NodeModel;
import dev.espalier.compiler.internal.xml.Tag;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Lays out an export as Groot2 does. */
final class XmlWriter {
  private static final Pattern ELEMENT_NAME = Pattern.compile("[A-Za-z_]\\w{0,200}");

  private final StringBuilder out =
      new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  private int depth;

  private XmlWriter() {}

  /** Trees of format 3 are written as they are. In the others, each node has the long form's ID. */
  static String document(
      boolean isFormat3, String main, Collection<Tag> trees, List<NodeModel> models) {
    XmlWriter writer = new XmlWriter();
    String format = isFormat3 ? "3" : "4";
    writer.start("root", attributes("BTCPP_format", format, "main_tree_to_execute", main), false);
    Consumer<Tag> writeNode = isFormat3 ? writer::verbatim : writer::shortened;
    for (Tag tree : trees) {
      writer.element(tree.name(), tree.attributes(), tree.children(), writeNode);
    }
    writer.element("TreeNodesModel", Map.of(), models, writer::model);
    return writer.out.append("</root>\n").toString();
  }

  private void verbatim(Tag tag) {
    element(tag.name(), tag.attributes(), tag.children(), this::verbatim);
  }

  /** With its ID as the element's name, if that can be one. */
  private void shortened(Tag node) {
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
    element(isShort ? id : node.name(), attributes, node.children(), this::shortened);
  }

  private void model(NodeModel model) {
    element(model.category(), attributes("ID", model.id()), model.ports(), this::port);
  }

  private void port(NodeModel.PortModel port) {
    Map<String, String> attributes =
        attributes("name", port.name(), "type", port.type(), "default", port.defaultValue());
    start(port.direction().tag(), attributes, true);
  }

  /** Names and values in turn; empty values are left out. */
  private static Map<String, String> attributes(String... pairs) {
    Map<String, String> given = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      if (!pairs[i + 1].isEmpty()) {
        given.put(pairs[i], pairs[i + 1]);
      }
    }
    return given;
  }

  private <T> void element(
      String name, Map<String, String> attributes, List<T> children, Consumer<T> writeChild) {
    start(name, attributes, children.isEmpty());
    if (!children.isEmpty()) {
      children.forEach(writeChild);
      out.append("  ".repeat(--depth)).append("</").append(name).append(">\n");
    }
  }

  private void start(String name, Map<String, String> attributes, boolean isEmpty) {
    out.append("  ".repeat(depth)).append('<').append(name);
    for (Map.Entry<String, String> attribute : attributes.entrySet()) {
      out.append(' ').append(attribute.getKey()).append("=\"");
      attribute.getValue().codePoints().forEach(this::escape);
      out.append('"');
    }
    out.append(isEmpty ? "/>\n" : ">\n");
    depth += isEmpty ? 0 : 1;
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
