package dev.espalier.processor.internal.resolve;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** Notes which methods the trees of each type were made from. */
public final class Inputs {
  /**
   * A leaf or a subtree method, with a type in which the tree has looked for it.
   *
   * @param isProvedInstant whether the tree relies on its body not returning RUNNING
   */
  public record Input(TypeElement type, String method, boolean isProvedInstant) {}

  private final Map<TypeElement, Set<Input>> byOwner = new HashMap<>();

  public void note(
      Destination tree,
      List<TypeElement> types,
      ExecutableElement method,
      boolean isProvedInstant) {
    TypeElement owner =
        tree.tree() instanceof TypeElement type ? type : Members.ownerOf(tree.tree());
    Set<Input> inputs = byOwner.computeIfAbsent(owner, key -> new HashSet<>());
    types.forEach(type -> inputs.add(new Input(type, Mirrors.nameOf(method), isProvedInstant)));
  }

  /** Notes that a tree of one type rests on the trees of another, and on all that they rest on. */
  public void include(TypeElement owner, TypeElement nested) {
    Set<Input> inputs = byOwner.computeIfAbsent(owner, key -> new HashSet<>());
    inputs.addAll(List.copyOf(of(nested)));
    for (Element member : nested.getEnclosedElements()) {
      if (Annotations.BEHAVIOR_TREE.on(member).isPresent()) {
        inputs.add(new Input(nested, Mirrors.nameOf(member), false));
      }
    }
  }

  /** Those of the trees that a type declares. */
  public Set<Input> of(TypeElement owner) {
    return byOwner.getOrDefault(owner, Set.of());
  }
}
