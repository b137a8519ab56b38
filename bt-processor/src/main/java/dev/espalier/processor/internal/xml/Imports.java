package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.keys.KeyUsage;
import dev.espalier.compiler.internal.keys.Variable;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.Imported;
import dev.espalier.compiler.internal.xml.Macro;
import dev.espalier.compiler.internal.xml.NodeModel;
import dev.espalier.compiler.internal.xml.Tag;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Gathers what an export needs to know of a tree from XML. */
record Imports(XmlNode tree, KeyUsage usage) {
  private static final Pattern GLOBAL = Pattern.compile("(?<![\\w.])@(\\w+)");

  static Imported of(
      XmlNode tree, KeyUsage usage, Set<Variable> fieldKeys, List<NodeModel> models) {
    Imports imports = new Imports(tree, usage);
    List<XmlNode> nodes = tree.all();
    boolean isFormat3 =
        nodes.stream().allMatch(XmlNode::isFormat3)
            && nodes.stream().noneMatch(node -> node.isSubtree() && node.children().isEmpty());
    List<String> fields = fieldKeys.stream().map(Variable::name).toList();
    boolean hasOwnGlobals =
        nodes.stream()
            .flatMap(node -> node.attributes().values().stream())
            .flatMap(value -> GLOBAL.matcher(value).results())
            .anyMatch(global -> !fields.contains(global.group(1)));
    List<Tag> trees = imports.trees(imports::inFormat4);
    List<Tag> old = isFormat3 ? imports.trees(XmlNode::tag) : List.of();
    boolean needsOld = nodes.stream().anyMatch(imports::needsFormat3);
    return new Imported(tree.id(), trees, old, needsOld, models, fields, hasOwnGlobals);
  }

  private List<Tag> trees(Function<XmlNode, Tag> tag) {
    Map<String, Tag> trees = new LinkedHashMap<>();
    for (XmlNode node : tree.all()) {
      if (node.isSubtree() && !node.children().isEmpty() && !trees.containsKey(node.id())) {
        List<Tag> top = List.of(tag.apply(node.children().get(0)));
        trees.put(node.id(), new Tag("BehaviorTree", Map.of("ID", node.id()), top, node.origin()));
      }
    }
    return List.copyOf(trees.values());
  }

  /** Each has the long form's ID; an export shortens it where it can. */
  private Tag inFormat4(XmlNode node) {
    Builtin builtin = usage.builtins().get(node);
    Map<String, String> attributes =
        new LinkedHashMap<>(Map.of("ID", builtin == null ? node.id() : builtin.id()));
    node.name().ifPresent(name -> attributes.put("name", name));
    attributes.putAll(node.attributes());
    for (KeyUsage.Event event : usage.at(node)) {
      if (event.use.writes() && event.isPort() && !event.use.port().matches("output_key|key")) {
        attributes.replace(event.use.port(), event.use.key(), "{" + event.use.key() + "}");
      }
    }
    if (node.isSubtree()) {
      return new Tag("SubTree", attributes, List.of(), node.origin());
    }
    List<Tag> children = node.children().stream().map(this::inFormat4).toList();
    return new Tag(NodeModel.categoryFor(children.size()), attributes, children, node.origin());
  }

  /** The formats differ in how cases match, parallels count, and copies and underscores work. */
  private boolean needsFormat3(XmlNode node) {
    Builtin builtin = usage.builtins().get(node);
    boolean differs =
        builtin != null
            && ((builtin.takes(Parameters.THRESHOLDS) && node.children().size() > 2)
                || (builtin.macro() == Macro.SET_BLACKBOARD
                    && usage.names.keyAt(node, "value").isPresent())
                || builtin.ports().contains("case_1"));
    return node.isFormat3()
        && (differs || usage.at(node).stream().anyMatch(event -> event.use.key().startsWith("_")));
  }
}
