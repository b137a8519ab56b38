package dev.espalier.compiler.internal.export;

import dev.espalier.compiler.internal.emit.Outlines;
import dev.espalier.compiler.internal.xml.NodeModel;
import dev.espalier.compiler.internal.xml.TreeFiles;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Outlines an XML tree in the file's own words, so it needs no robot class. */
public final class XmlOutlines {
  private XmlOutlines() {}

  /** The text form of the tree with this ID, or of the main tree for an empty one. */
  public static String of(TreeFiles files, String id) {
    XmlNode tree = files.outline(id);
    StringBuilder text = new StringBuilder(Outlines.line(tree.id()));
    add(tree.children().get(0), files, text);
    return text.toString();
  }

  private static void add(XmlNode node, TreeFiles files, StringBuilder text) {
    node.children().forEach(child -> add(child, files, text));
    String kind = kind(node, files);
    String name = node.name().orElse(node.id());
    // A name of its own must not hide which action or subtree a node is.
    boolean hidesId = !name.equals(node.id()) && !kind.equals(node.id());
    String detail =
        Stream.concat(
                hidesId ? Stream.of(node.id()) : Stream.empty(),
                node.attributes().entrySet().stream()
                    .map(port -> port.getKey() + "=" + port.getValue()))
            .collect(Collectors.joining(", "));
    text.append(Outlines.node(node.children().size(), kind, name, detail, node.origin()));
  }

  /** A category if the file tells it, and otherwise the ID. */
  private static String kind(XmlNode node, TreeFiles files) {
    if (node.isSubtree()) {
      return "subtree";
    }
    String category = files.model(node.id()).map(NodeModel::category).orElse(node.element());
    return node.builtin().isEmpty() && NodeModel.CATEGORIES.contains(category)
        ? category.toLowerCase(Locale.ROOT)
        : node.id();
  }
}
