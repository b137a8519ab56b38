package dev.espalier.processor;

import dev.espalier.processor.finding.Rejection;
import dev.espalier.processor.front.TreeSource;
import dev.espalier.processor.front.body.RunningProof;
import dev.espalier.processor.model.TreeModel;
import dev.espalier.processor.model.Uses;
import dev.espalier.processor.resolve.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;

/** Gives a tree that nests another of the same compilation the resources of that one. */
final class NestedTrees {
  private record Declared(PackageElement home, TreeSource source) {}

  private final RunningProof proof;
  private final Map<String, List<Declared>> byName = new HashMap<>();
  private final Map<TreeSource, Optional<Uses>> known = new HashMap<>();

  NestedTrees(Workspace workspace, RunningProof proof, List<TypeElement> types) {

    this.proof = proof;
    for (TypeElement type : types) {
      for (TreeSource tree : TypeWork.treesOf(workspace, type)) {
        byName
            .computeIfAbsent(tree.className(), name -> new ArrayList<>())
            .add(new Declared(workspace.elements().getPackageOf(type), tree));
      }
    }
  }

  /** A nested tree that has errors, or that nests this one, keeps counting as unknown. */
  TreeModel resolve(TreeModel tree) {
    if (tree.root().subtree().stream().allMatch(at -> at.node().uses().nestedTree() == null)) {
      return tree;
    }
    return tree.mapActions(
        (at, leaf) -> {
          List<Declared> named =
              byName.getOrDefault(leaf.contract().uses().nestedTree(), List.of());
          List<Declared> neighbours =
              named.stream().filter(other -> isBeside(other, tree)).toList();
          List<Optional<Uses>> all =
              (neighbours.isEmpty() ? named : neighbours)
                  .stream().map(other -> usesOf(other.source)).toList();
          return all.isEmpty() || all.contains(Optional.<Uses>empty())
              ? leaf
              : leaf.withContract(
                  leaf.contract()
                      .with(Uses.union(all.stream().map(Optional::orElseThrow).toList())));
        });
  }

  private static boolean isBeside(Declared other, TreeModel tree) {
    return other.home.getQualifiedName().contentEquals(tree.target().name().packageName());
  }

  private Optional<Uses> usesOf(TreeSource tree) {
    if (known.putIfAbsent(tree, Optional.empty()) == null) {
      try {
        known.put(
            tree, tree.read(proof, finding -> {}).map(model -> Uses.of(resolve(model).root())));
      } catch (Rejection reportedWithItsOwnType) {
        return Optional.empty();
      }
    }
    return known.getOrDefault(tree, Optional.empty());
  }
}
