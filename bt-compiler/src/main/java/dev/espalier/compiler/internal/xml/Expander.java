package dev.espalier.compiler.internal.xml;

import dev.espalier.compiler.internal.finding.Limits;
import dev.espalier.compiler.internal.finding.Spelling;
import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.model.Parameters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Expands one tree into an outline, and stops as soon as it is over the limits. */
final class Expander {
  private final TreeFiles files;
  private final List<String> open = new ArrayList<>();
  private final Map<String, Optional<TreeFiles.Definition>> definitions = new HashMap<>();
  private int size;

  Expander(TreeFiles files) {
    this.files = files;
  }

  static boolean isSubtreeTag(Tag tag) {
    return tag.name().equals("SubTree") || tag.name().equals("SubTreePlus");
  }

  XmlNode tree(TreeFiles.Definition tree) {
    XmlNode top = top(tree, tree.tag(), 2);
    return new XmlNode(tree.tag(), tree.id(), true, files.format(tree), Map.of(), List.of(top));
  }

  private XmlNode top(TreeFiles.Definition tree, Tag use, int depth) {
    if (open.contains(tree.id())) {
      List<String> cycle = open.subList(open.indexOf(tree.id()), open.size());
      throw XmlMessages.SUBTREE_CYCLE.reject(use.origin(), String.join(" -> ", cycle), tree.id());
    }
    List<Tag> children = tree.tag().children();
    if (children.size() != 1) {
      throw XmlMessages.TREE_NEEDS_ONE_CHILD.reject(
          tree.tag().origin(), tree.id(), children.size());
    }
    open.add(tree.id());
    XmlNode top = node(children.get(0), tree, depth);
    open.remove(open.size() - 1);
    return top;
  }

  private XmlNode node(Tag tag, TreeFiles.Definition home, int depth) {
    XmlFormat format = files.format(home);
    boolean isFormat3 = format != XmlFormat.FOUR;
    Limits.check(++size, depth, tag.origin());
    boolean isLongForm = NodeModel.CATEGORIES.contains(tag.name()) || isSubtreeTag(tag);
    String id = isLongForm ? tag.require("ID") : tag.name();
    Builtin builtin = Builtin.named(id).orElse(null);
    Map<String, String> attributes = attributes(tag);
    if (isFormat3) {
      attributes.replaceAll((port, value) -> value.replaceFirst("^\\$(?=\\{.+}$)", ""));
    }
    // Format 3 lets a tree's ID stand as an element.
    boolean namesTree =
        isFormat3 && !isLongForm && builtin == null && files.defines(id) && !open.contains(id);
    if (isSubtreeTag(tag) || namesTree) {
      return subtree(tag, id, attributes, format, depth);
    }
    if (builtin != null && builtin.takes(Parameters.THRESHOLDS)) {
      for (String old : List.of("threshold", "success_threshold", "failure_threshold")) {
        String current = old.startsWith("failure") ? "failure_count" : "success_count";
        if (attributes.containsKey(old) && !attributes.containsKey(current)) {
          attributes.put(current, attributes.remove(old));
        }
      }
    } else if (builtin != null
        && builtin.mayWrap()
        && attributes.getOrDefault(Builtin.WRAP_AROUND, "").isBlank()) {
      files
          .wrapsAround(home)
          .ifPresent(wraps -> attributes.put(Builtin.WRAP_AROUND, wraps.toString()));
    }
    List<XmlNode> children = new ArrayList<>();
    tag.children().forEach(child -> children.add(node(child, home, depth + 1)));
    return new XmlNode(
        tag, builtin == null ? id : builtin.id(), false, format, attributes, children);
  }

  private XmlNode subtree(
      Tag tag, String id, Map<String, String> attributes, XmlFormat format, int depth) {
    if (!tag.children().isEmpty()) {
      throw XmlMessages.SUBTREE_WITH_CHILDREN.reject(tag.origin(), tag.children().size());
    }
    boolean isFormat3 = format != XmlFormat.FOUR;
    boolean isPlus = tag.name().equals("SubTreePlus");
    if (isFormat3 && !isPlus) {
      attributes.replaceAll(
          (port, value) ->
              !port.startsWith("_") && files.namesKey(value) ? "{" + value + "}" : value);
    }
    boolean isShared = isFormat3 && !isPlus && isOn(tag, "__shared_blackboard");
    if (isShared) {
      attributes.keySet().removeIf(name -> !name.startsWith("_"));
    }
    if (isShared || isOn(tag, XmlNode.AUTOREMAP) || (isPlus && isOn(tag, "__autoremap"))) {
      attributes.put(XmlNode.AUTOREMAP, "true");
    } else if (!isFormat3) {
      files.subtreeModel(id).stream()
          .flatMap(model -> model.ports().stream())
          .filter(port -> !port.defaultValue().isEmpty() && !port.name().startsWith("_"))
          .forEach(port -> attributes.putIfAbsent(port.name(), port.defaultValue()));
    }
    Optional<TreeFiles.Definition> tree = definitions.computeIfAbsent(id, files::definition);
    List<XmlNode> top = tree.isEmpty() ? List.of() : List.of(top(tree.get(), tag, depth + 1));
    return new XmlNode(tag, id, true, format, attributes, top);
  }

  private static boolean isOn(Tag tag, String attribute) {
    String value = tag.attribute(attribute).filter(text -> !text.isBlank()).orElse("false");
    return PortText.truth(value)
        .orElseThrow(() -> XmlMessages.BAD_FLAG.reject(tag.origin(), attribute, value));
  }

  private static Map<String, String> attributes(Tag tag) {
    Map<String, String> kept = new LinkedHashMap<>();
    for (String name : tag.attributes().keySet()) {
      boolean isCondition = XmlNode.CONDITIONS.contains(name);
      boolean isPort = XmlNames.isPort(name) && !name.equals("xmlns") && !name.contains(":");
      if (isPort || (isCondition && !tag.value(name).isBlank())) {
        kept.put(name, tag.value(name));
      } else if (!isCondition && name.startsWith("_")) {
        refuseMisspelt(tag, name);
      }
    }
    return kept;
  }

  /** Editors' attributes are ignored, but a guard with a typing error must not be. */
  private static void refuseMisspelt(Tag tag, String name) {
    List<String> known = new ArrayList<>(XmlNode.CONDITIONS);
    known.add(XmlNode.AUTOREMAP);
    Optional<String> meant = Spelling.nearest(name, known);
    if (meant.isPresent() && !name.equals(XmlNode.AUTOREMAP) && !name.startsWith("__")) {
      throw XmlMessages.MISSPELT_ATTRIBUTE.reject(tag.origin(), tag.name(), name, meant.get());
    }
  }
}
