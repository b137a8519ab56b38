package dev.espalier.processor.internal.dsl;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.finding.BuilderMessages;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.processor.internal.resolve.Conversions;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Mirrors;
import dev.espalier.processor.internal.resolve.Scope;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Gives a value the static type of the variable that holds it, on which overloads depend. */
record Assignments(Scope scope) {
  /** The value as a variable or a parameter of this type holds it. */
  Value convert(Value value, TypeMirror type, Tree at) {
    Workspace workspace = scope.workspace();
    if (value instanceof Value.Data data) {
      Typed held = new Conversions(scope).assign(data.typed(), type, at);
      return new Value.Data(held.without(Set.of(Typed.Trait.CONSTANT_EXPRESSION)));
    } else if (value instanceof Value.Table table && itemTypeOf(workspace, type).isPresent()) {
      TypeMirror item = itemTypeOf(workspace, type).orElseThrow();
      List<Value> items = table.values().stream().map(one -> convert(one, item, at)).toList();
      return new Value.Table(items, item, table.isArray());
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
    Workspace workspace = scope.workspace();
    Members members = workspace.members();
    Predicate<Element> isOfBuilder = element -> isBuilderType(workspace, element.asType());
    ExecutableElement function = members.functionOf(type).orElse(null);
    if (closure.target() == null
        && function != null
        && members.lineage(type).stream().anyMatch(isOfBuilder)
        && members.withOverridden(type, function).stream()
            .map(Members::ownerOf)
            .noneMatch(isOfBuilder)) {
      throw BuilderMessages.WRONG_INTERFACE.reject(closure.origin(), function.getSimpleName());
    }
    TypeMirror target = closure.target() == null ? type : closure.target();
    return new Value.Closure(closure.tree(), closure.frame(), target, type);
  }

  /** What a for loop over a value of this type gives. */
  static Optional<TypeMirror> itemTypeOf(Workspace workspace, TypeMirror type) {
    if (type.getKind() == TypeKind.ARRAY) {
      return Optional.of(((ArrayType) type).getComponentType());
    }
    TypeMirror object = workspace.type("java.lang.Object");
    return workspace
        .as(type, ClassName.get(Iterable.class))
        .map(DeclaredType::getTypeArguments)
        .map(arguments -> arguments.isEmpty() ? object : workspace.known(arguments.get(0)));
  }

  static boolean isBuilderType(Workspace workspace, TypeMirror type) {
    Element element = workspace.types().asElement(type);
    return type.getKind() == TypeKind.DECLARED
        && Mirrors.fullName(workspace.elements().getPackageOf(element)).equals(Library.DSL);
  }
}
