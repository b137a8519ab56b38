package dev.espalier.processor.internal.resolve;

import com.sun.source.tree.NewClassTree;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Receiver;
import dev.espalier.compiler.internal.model.Uses;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds what a nested tree uses, from its class. */
final class NestedUses {
  /** What two trees of unknown classes may share, on a robot that has resources. */
  private static final String ANY_RESOURCE = "any resource";

  private final Destination destination;
  private final Workspace workspace;

  NestedUses(Destination destination) {
    this.destination = destination;
    workspace = destination.workspace();
  }

  /** The holder is the field or method that gives the tree, whose own type may hide its class. */
  Uses of(Typed tree, @Nullable Element holder) {
    List<String> ifUnknown =
        declaresResource(destination.robot(), new HashSet<>()) ? List.of(ANY_RESOURCE) : List.of();
    TypeMirror type =
        holder instanceof ExecutableElement getter
            ? getter.getReturnType()
            : holder == null ? tree.actualType() : holder.asType();
    String name = type.toString();
    Element known = workspace.types().asElement(type);
    NewClassTree made =
        holder instanceof VariableElement field
            ? new FieldAliases(workspace, field).creation().orElse(null)
            : null;
    if (holder != null && made != null) {
      name = made.getIdentifier().toString();
      known = TypeSyntax.findAt(workspace, holder, made.getIdentifier()).orElse(null);
    }
    boolean isMissing = known == null || known.asType().getKind() == TypeKind.ERROR;
    boolean isGenerated =
        known != null
            && Mirrors.isFinal(known)
            && workspace.as(known.asType(), Library.COMPILED_TREE).isPresent();
    // The class of an earlier build may be at hand, though this one makes it anew.
    String pendingTree = isMissing || isGenerated ? workspace.treeName(name).orElse(null) : null;
    Optional<Receiver> robot =
        isGenerated || pendingTree != null
            ? new Receivers(destination).robotOf(tree)
            : Optional.empty();
    if (known == null || !isGenerated || pendingTree != null) {
      return new Uses(ifUnknown, robot.stream().toList(), Uses.Others.ALL, pendingTree);
    }
    return Annotations.find(known, Library.RESOURCES.canonicalName())
        .map(resources -> read(resources).withRobot(robot))
        .orElse(Uses.UNDECLARED);
  }

  private Uses read(AnnotationMirror resources) {
    Receivers receivers = new Receivers(destination);
    Stream<Receiver> robots =
        Annotations.values(resources, "robot").stream()
            .map(receivers::anyOf)
            .map(Receiver::asRobot);
    Stream<Receiver> parts =
        Annotations.values(resources, "receivers").stream().map(receivers::anyOf);
    List<String> others = Annotations.values(resources, "others");
    return new Uses(
        Annotations.values(resources, "value"),
        Stream.concat(robots, parts).toList(),
        others.isEmpty() ? Uses.Others.NONE : Uses.Others.valueOf(others.get(0)));
  }

  /** Whether an action of this type, or of one that its fields lead to, names a resource. */
  private boolean declaresResource(TypeMirror type, Set<Element> seen) {
    if (type.getKind() == TypeKind.ARRAY) {
      return declaresResource(((ArrayType) type).getComponentType(), seen);
    } else if (type.getKind() == TypeKind.DECLARED
        && Mirrors.partsOf(type)
            .filter(part -> part.getKind() == TypeKind.DECLARED)
            .anyMatch(part -> declaresResource(part, seen))) {
      return true;
    }
    for (TypeElement owner : workspace.members().lineage(type)) {
      if (!Mirrors.fullName(owner).startsWith("java.") && seen.add(owner)) {
        for (Element member : owner.getEnclosedElements()) {
          List<String> uses = Annotations.ACTION.valuesOn(member, "uses");
          if (member.getKind() == ElementKind.FIELD
              ? declaresResource(member.asType(), seen)
              : !uses.stream().allMatch(Contracts.NOTHING::equals)) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
