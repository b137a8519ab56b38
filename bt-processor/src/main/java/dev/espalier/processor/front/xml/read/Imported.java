package dev.espalier.processor.front.xml.read;

import dev.espalier.processor.model.Detail;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Marks the top of a tree from XML, and holds what an export writes for it.
 *
 * @param trees the {@code <BehaviorTree>} of this tree and of each subtree in it, in format 4
 * @param inFormat3 the same as they are written, if they are all of format 3; otherwise none
 * @param models of the nodes in them that an editor does not know
 */
public record Imported(String id, List<Tag> trees, List<Tag> inFormat3, List<NodeModel> models)
    implements Detail.Source {
  /** Marks the top of a subtree that XML names and a builder method makes. */
  public record FromBuilder(String id) implements Detail.Source {}

  public static Imported of(Outline tree, List<NodeModel> models) {
    boolean isFormat3 =
        tree.all().stream()
            .allMatch(node -> node.isFormat3() && !(node.isSubtree() && node.children().isEmpty()));
    return new Imported(
        tree.id(),
        trees(tree, Imported::tag),
        isFormat3 ? trees(tree, Outline::tag) : List.of(),
        models);
  }

  private static List<Tag> trees(Outline tree, Function<Outline, Tag> tag) {
    Map<String, Tag> trees = new LinkedHashMap<>();
    for (Outline node : tree.all()) {
      if (node.isSubtree() && !node.children().isEmpty()) {
        trees.computeIfAbsent(
            node.id(),
            id ->
                new Tag(
                    "BehaviorTree",
                    Map.of("ID", id),
                    List.of(tag.apply(node.children().get(0))),
                    node.origin()));
      }
    }
    return List.copyOf(trees.values());
  }

  /** Each has the long form's ID; an export shortens it where it can. */
  private static Tag tag(Outline node) {
    String id = node.builtin().map(Builtin::id).orElse(node.id());
    Map<String, String> attributes = new LinkedHashMap<>(Map.of("ID", id));
    node.name().ifPresent(name -> attributes.put("name", name));
    attributes.putAll(node.attributes());
    return node.isSubtree()
        ? new Tag("SubTree", attributes, List.of(), node.origin())
        : new Tag(
            NodeModel.categoryFor(node.children().size()),
            attributes,
            node.children().stream().map(Imported::tag).toList(),
            node.origin());
  }
}
