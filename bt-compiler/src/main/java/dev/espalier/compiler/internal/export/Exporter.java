package dev.espalier.compiler.internal.export;

import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.store.TreeFormat;
import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.Imported;
import dev.espalier.compiler.internal.xml.NodeModel;
import dev.espalier.compiler.internal.xml.Tag;
import dev.espalier.compiler.internal.xml.XmlNames;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Gathers the trees and the models of one export. */
public final class Exporter {

  private final Map<String, Tag> trees = new LinkedHashMap<>();
  private final Map<String, NodeModel> models = new TreeMap<>();
  private final Map<String, Integer> copies = new HashMap<>();
  private final Set<String> describedBuiltins = new HashSet<>();

  private Exporter() {}

  /** The class-path resource that holds the export of the class with this binary name. */
  public static String resource(String className) {
    return TreeFormat.FOLDER + className + ".xml";
  }

  public static String xml(TreeModel tree) {
    Exporter exporter = new Exporter();
    TreeNode root = tree.root().node();
    if (root.detail() instanceof Imported imported) {
      return exporter.document(exporter.add(imported, root, false), imported.inFormat3());
    }
    Tag top = new BuilderTags(exporter, false).of(root);
    return exporter.document(exporter.add(tree.target().name().simpleName(), top), List.of());
  }

  /** Adds a builder's tree, and gives its ID. */
  private String add(String id, Tag top) {
    String free = trees.containsKey(id) ? id + XmlNames.unique("_", copies) : id;
    trees.put(free, new Tag("BehaviorTree", Map.of("ID", free), List.of(top), top.origin()));
    return free;
  }

  /** Adds an XML tree with its subtrees, and gives its ID. Namesakes of other files stay apart. */
  String add(Imported imported, TreeNode top, boolean isNested) {
    Map<Origin, Tag> uses = addBuilderTrees(top);
    List<Tag> written = new ArrayList<>();
    imported.trees().forEach(tree -> written.add(replaced(tree, uses)));
    if (imported.needsFormat3() && (isNested || imported.inFormat3().isEmpty())) {
      written.set(0, forReading(written.get(0), "by the rules of format 3"));
    } else if (imported.hasOwnGlobals() && isNested) {
      written.set(0, forReading(written.get(0), "with @ keys of its own"));
    }
    boolean clashes =
        written.stream()
            .anyMatch(tree -> !trees.getOrDefault(tree.require("ID"), tree).readsLike(tree));
    String suffix = clashes ? XmlNames.unique("_", copies) : "";
    Set<String> own = written.stream().map(tree -> tree.require("ID")).collect(Collectors.toSet());
    written.stream()
        .map(tree -> renamed(tree, own, suffix))
        .forEach(tree -> trees.put(tree.require("ID"), tree));
    imported.models().forEach(this::describe);
    return imported.id() + suffix;
  }

  /** A node that shows what only Java can say, so that no reader takes it for something else. */
  private Tag java(String category, String text, List<Tag> children, Origin origin) {
    String id = "Java" + category;
    describeInputs(category, id, List.of("java"));
    return new Tag(category, new TreeMap<>(Map.of("ID", id, "java", text)), children, origin);
  }

  private Tag forReading(Tag tree, String reason) {
    Tag top = java("Decorator", reason, tree.children(), tree.origin());
    return new Tag(tree.name(), tree.attributes(), List.of(top), tree.origin());
  }

  /** Adds to what is known of a node. */
  void describe(NodeModel model) {
    NodeModel known = models.getOrDefault(model.id(), model);
    List<NodeModel.PortModel> ports = new ArrayList<>(known.ports());
    model.ports().stream().filter(port -> known.port(port.name()).isEmpty()).forEach(ports::add);
    models.put(model.id(), new NodeModel(known.category(), known.id(), ports));
  }

  /**
   * Adds a tree for each way in which a subtree method was built, and gives the element for each
   * place that uses one. A place that is built in several ways can only be read.
   */
  private Map<Origin, Tag> addBuilderTrees(TreeNode top) {
    Map<Origin, List<TreeNode>> places = new LinkedHashMap<>();
    top.children().forEach(child -> findBuilderTrees(child, places));
    Map<Origin, Tag> uses = new HashMap<>();
    for (List<TreeNode> nodes : places.values()) {
      Origin origin = nodes.get(0).origin();
      String id = nodes.get(0).detail(Imported.FromBuilder.class).id();
      List<Tag> built = new ArrayList<>();
      nodes.forEach(node -> built.add(new BuilderTags(this, true).of(node.children().get(0))));
      uses.put(
          origin,
          built.stream().allMatch(built.get(0)::readsLike)
              ? new Tag("SubTree", Map.of("ID", addOnce(id, built.get(0))), List.of(), origin)
              : java("Action", id + "(..)", List.of(), origin));
    }
    return uses;
  }

  private String addOnce(String id, Tag top) {
    Tag known = trees.get(id);
    return known != null && known.children().get(0).readsLike(top) ? id : add(id, top);
  }

  private static void findBuilderTrees(TreeNode node, Map<Origin, List<TreeNode>> places) {
    if (node.detail() instanceof Imported.FromBuilder) {
      places.computeIfAbsent(node.origin(), origin -> new ArrayList<>()).add(node);
    } else {
      node.children().forEach(child -> findBuilderTrees(child, places));
    }
  }

  /** The ports of a subtree method are built into its tree, but its name and conditions stay. */
  private static Tag replaced(Tag tag, Map<Origin, Tag> uses) {
    Tag use = tag.name().equals("SubTree") ? uses.get(tag.origin()) : null;
    Map<String, String> attributes = new LinkedHashMap<>(tag.attributes());
    if (use != null) {
      attributes
          .keySet()
          .removeIf(name -> !name.matches("ID|name") && !XmlNode.CONDITIONS.contains(name));
      attributes.putAll(use.attributes());
    }
    List<Tag> children = tag.children().stream().map(child -> replaced(child, uses)).toList();
    return new Tag((use == null ? tag : use).name(), attributes, children, tag.origin());
  }

  private static Tag renamed(Tag tag, Set<String> ids, String suffix) {
    Map<String, String> attributes = new LinkedHashMap<>(tag.attributes());
    if (tag.name().endsWith("Tree") && ids.contains(tag.require("ID"))) {
      attributes.put("ID", tag.require("ID") + suffix);
    }
    List<Tag> children = tag.children().stream().map(child -> renamed(child, ids, suffix)).toList();
    return new Tag(tag.name(), attributes, children, tag.origin());
  }

  /** A tree of format 3 stays so, since format 4 has no words for all that it means. */
  private String document(String main, List<Tag> inFormat3) {
    Map<String, Set<String>> subtreePorts = new TreeMap<>();
    trees.values().forEach(tree -> survey(tree.children().get(0), subtreePorts));
    List<NodeModel> all = new ArrayList<>(models.values());
    subtreePorts.forEach(
        (id, ports) -> all.add(untyped("SubTree", id, ports, NodeModel.Direction.INOUT)));

    if (inFormat3.isEmpty()) {
      return XmlWriter.document(false, main, trees.values(), all);
    }
    all.removeIf(
        model ->
            describedBuiltins.contains(model.id())
                && !Builtin.named(model.id()).orElseThrow().isFromNavigation2());
    return XmlWriter.document(true, main, inFormat3, all);
  }

  /**
   * Describes the built-in nodes that Groot2 lacks, and notes the ports of subtrees.
   * BehaviorTree.CPP demands every port of a subtree's model, so only those count that all its uses
   * have.
   */
  private void survey(Tag tag, Map<String, Set<String>> subtreePorts) {
    String id = tag.require("ID");
    if (tag.name().equals("SubTree")) {
      Set<String> ports = new TreeSet<>(tag.attributes().keySet());
      ports.removeIf(name -> !XmlNames.isPort(name));
      subtreePorts.computeIfAbsent(id, key -> ports).retainAll(ports);
    } else if (!models.containsKey(id)) {
      Builtin builtin = Builtin.named(id).orElse(null);
      if (builtin != null && !builtin.isStandard() && describedBuiltins.add(id)) {
        describeInputs(NodeModel.categoryFor(builtin.maxChildren()), id, builtin.ports());
      }
    }
    tag.children().forEach(child -> survey(child, subtreePorts));
  }

  void describeInputs(String category, String id, List<String> ports) {
    describe(untyped(category, id, ports, NodeModel.Direction.INPUT));
  }

  private static NodeModel untyped(
      String category, String id, Collection<String> ports, NodeModel.Direction direction) {
    return new NodeModel(
        category,
        id,
        ports.stream().map(port -> new NodeModel.PortModel(port, direction, "", "")).toList());
  }
}
