package dev.espalier.processor;

import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Receiver;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.model.Uses;
import dev.espalier.processor.internal.TreeSource;
import dev.espalier.processor.internal.body.RunningProof;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Gives a tree that nests another of the same compilation the resources of that one. */
final class NestedTrees {
  private record Declared(TypeElement owner, TreeSource source) {}

  private final Workspace workspace;
  private final RunningProof proof;
  private final Map<String, List<Declared>> byName = new HashMap<>();
  private final Map<Declared, Optional<Uses>> known = new HashMap<>();

  NestedTrees(Workspace workspace, RunningProof proof, List<TypeElement> types) {
    this.workspace = workspace;
    this.proof = proof;
    for (TypeElement type : types) {
      for (TreeSource tree : TypeCompilation.treesOf(workspace, type)) {
        byName
            .computeIfAbsent(tree.className(), name -> new ArrayList<>())
            .add(new Declared(type, tree));
      }
    }
  }

  /** A nested tree that has errors, or that nests this one, keeps counting as unknown. */
  TreeModel resolve(TypeElement owner, TreeModel tree) {
    if (tree.root().subtree().stream().allMatch(at -> at.node().uses().nestedTree() == null)) {
      return tree;
    }
    return tree.rewrite(at -> leaf -> resolve(owner, leaf));
  }

  private Leaf resolve(TypeElement owner, Leaf leaf) {
    Uses own = leaf.contract().uses();
    List<Uses> all = new ArrayList<>();
    for (Declared nested : named(own.nestedTree(), owner)) {
      all.add(usesOf(nested).orElse(own));
      workspace.inputs().include(owner, nested.owner);
    }
    Optional<Receiver> robot = own.receivers().stream().findFirst();
    return all.isEmpty()
        ? leaf
        : leaf.withContract(leaf.contract().with(Uses.union(all).withRobot(robot)));
  }

  /** A class that is yet to be generated has only its simple name, which several may share. */
  private List<Declared> named(@Nullable String name, TypeElement user) {
    List<Declared> all = byName.getOrDefault(name, List.of());
    List<Declared> neighbours =
        all.stream().filter(other -> workspace.members().inSamePackage(other.owner, user)).toList();
    return neighbours.isEmpty() ? all : neighbours;
  }

  private Optional<Uses> usesOf(Declared tree) {
    if (known.putIfAbsent(tree, Optional.empty()) == null) {
      try {
        Optional<TreeModel> read = tree.source.read(proof, finding -> {});
        known.put(tree, read.map(model -> Uses.of(resolve(tree.owner, model).root())));
      } catch (Rejection reportedWithItsOwnType) {
        return Optional.empty();
      }
    }
    return known.getOrDefault(tree, Optional.empty());
  }
}
