package dev.espalier.processor.resolve;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** Notes which methods the trees of each type were made from. */
public final class Inputs {
  /** A leaf or a subtree method, with the type in which the tree has looked for it. */
  public record Input(TypeElement type, String method) {}

  private final Map<TypeElement, Set<Input>> byOwner = new HashMap<>();

  public void note(Destination tree, List<TypeElement> types, ExecutableElement method) {
    TypeElement owner =
        tree.tree() instanceof TypeElement type ? type : Members.ownerOf(tree.tree());
    Set<Input> inputs = byOwner.computeIfAbsent(owner, key -> new HashSet<>());
    types.forEach(type -> inputs.add(new Input(type, method.getSimpleName().toString())));
  }

  /** Those of the trees that a type declares. */
  public Set<Input> of(TypeElement owner) {
    return byOwner.getOrDefault(owner, Set.of());
  }
}
