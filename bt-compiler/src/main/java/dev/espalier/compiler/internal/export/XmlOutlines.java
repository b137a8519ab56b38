package dev.espalier.compiler.internal.export;

import dev.espalier.compiler.internal.emit.Outlines;
import dev.espalier.compiler.internal.xml.NodeModel;
import dev.espalier.compiler.internal.xml.TreeFiles;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.Locale;
import java.util.StringJoiner;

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
    StringJoiner detail = new StringJoiner(", ");
    if (!name.equals(node.id()) && !kind.equals(node.id())) {
      detail.add(node.id());
    }
    node.attributes().forEach((port, value) -> detail.add(port + "=" + value));
    text.append(
        Outlines.node(node.children().size(), kind, name, detail.toString(), node.origin()));
  }

  /** A category if the file tells it, and otherwise the ID. */
  private static String kind(XmlNode node, TreeFiles files) {
    if (node.isSubtree()) {
      return "subtree";
    }
    String category = files.model(node.id()).map(NodeModel::category).orElse(node.tag().name());
    return node.builtin().isEmpty() && NodeModel.CATEGORIES.contains(category)
        ? category.toLowerCase(Locale.ROOT)
        : node.id();
  }
}
