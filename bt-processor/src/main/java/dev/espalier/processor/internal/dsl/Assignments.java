package dev.espalier.processor.internal.dsl;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.processor.internal.resolve.Conversions;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Gives a value the static type of the variable that holds it, on which overloads depend. */
record Assignments(Frame frame) {
  /** The value as a variable or a parameter of this type holds it. */
  Value convert(Value value, TypeMirror type, Tree at) {
    Workspace workspace = frame.scope().workspace();
    if (value instanceof Value.Data data) {
      return new Value.Data(
          new Conversions(frame.scope())
              .assign(data.typed(), type, at)
              .without(Set.of(Typed.Trait.CONSTANT_EXPRESSION)));
    } else if (value instanceof Value.Several several) {
      return itemTypeOf(workspace, type)
          .<Value>map(
              item ->
                  new Value.Several(
                      several.values().stream().map(one -> convert(one, item, at)).toList(),
                      item,
                      several.isArray()))
          .orElse(value);
    } else if (value instanceof Value.Closure closure) {
      return closure(closure, type);
    } else if (value instanceof Value.Building building
        && type instanceof DeclaredType declared
        && isBuilderType(workspace, type)
        && !declared.getTypeArguments().isEmpty()) {
      TypeMirror robot = workspace.known(declared.getTypeArguments().get(0));
      return building.with(new Value.Builder(building.builder().robot().seenAs(robot)));
    }
    return value;
  }

  private Value closure(Value.Closure closure, TypeMirror type) {
    Workspace workspace = frame.scope().workspace();
    Optional<ExecutableElement> function = workspace.members().functionOf(type);
    if (closure.target() == null
        && function.isPresent()
        && workspace.members().lineage(type).stream()
            .anyMatch(parent -> isBuilderType(workspace, parent.asType()))
        && workspace.members().withOverridden(type, function.get()).stream()
            .noneMatch(method -> isBuilderType(workspace, Members.ownerOf(method).asType()))) {
      throw Problem.BAD_LEAF.reject(
          closure.frame().origin(closure.tree()),
          "This implements \""
              + function.get().getSimpleName()
              + "\", which is not the method that a tree calls.",
          "use one of the builder's own interfaces, such as ConditionLeaf.");
    }
    return new Value.Closure(
        closure.tree(), closure.frame(), Objects.requireNonNullElse(closure.target(), type), type);
  }

  /** What a for loop over a value of this type gives. */
  static Optional<TypeMirror> itemTypeOf(Workspace workspace, TypeMirror type) {
    if (type.getKind() == TypeKind.ARRAY) {
      return Optional.of(((ArrayType) type).getComponentType());
    }
    return workspace
        .as(type, ClassName.get(Iterable.class))
        .map(
            items ->
                items.getTypeArguments().isEmpty()
                    ? workspace.type("java.lang.Object")
                    : workspace.known(items.getTypeArguments().get(0)));
  }

  static boolean isBuilderType(Workspace workspace, TypeMirror type) {
    return type.getKind() == TypeKind.DECLARED
        && workspace
            .elements()
            .getPackageOf(workspace.types().asElement(type))
            .getQualifiedName()
            .contentEquals(Library.DSL);
  }
}
