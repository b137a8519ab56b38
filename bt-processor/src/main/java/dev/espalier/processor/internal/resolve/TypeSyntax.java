package dev.espalier.processor.internal.resolve;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.PrimitiveTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.WildcardTree;
import dev.espalier.compiler.internal.finding.JavaMessages;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** Resolves types as they are written. */
public record TypeSyntax(Scope scope) {

  public TypeMirror resolve(Tree tree) {
    Types types = scope.workspace().types();
    if (tree instanceof PrimitiveTypeTree primitive
        && primitive.getPrimitiveTypeKind().isPrimitive()) {
      return types.getPrimitiveType(primitive.getPrimitiveTypeKind());
    } else if (tree instanceof ArrayTypeTree array) {
      return types.getArrayType(resolve(array.getType()));
    } else if (tree instanceof AnnotatedTypeTree annotated) {
      return resolve(annotated.getUnderlyingType());
    } else if (tree instanceof ParameterizedTypeTree generic) {
      return parameterized(generic);
    } else if (tree instanceof WildcardTree wildcard) {
      TypeMirror bound = wildcard.getBound() == null ? null : resolve(wildcard.getBound());
      return tree.getKind() == Tree.Kind.SUPER_WILDCARD
          ? types.getWildcardType(null, bound)
          : types.getWildcardType(bound, null);
    }
    TypeMirror named =
        variable(tree)
            .or(() -> find(tree).map(type -> types.erasure(type.asType())))
            .orElseThrow(() -> JavaMessages.UNKNOWN_TYPE.reject(scope.origin(tree), tree));
    if (scope.destination() != null) {
      scope.workspace().audit().expectNamedType(scope, tree, named);
    }
    return named;
  }

  private TypeMirror parameterized(ParameterizedTypeTree generic) {
    TypeMirror raw = resolve(generic.getType());
    TypeMirror[] arguments =
        generic.getTypeArguments().stream().map(this::resolve).toArray(TypeMirror[]::new);
    try {
      Types types = scope.workspace().types();
      return types.getDeclaredType((TypeElement) types.asElement(raw), arguments);
    } catch (IllegalArgumentException illFormed) {
      // The compiler has better words for that.
      return raw;
    }
  }

  /** The type variable that a simple name stands for. */
  Optional<TypeMirror> variable(Tree tree) {
    List<TypeParameterElement> variables = new ArrayList<>();
    if (scope.owner() instanceof ExecutableElement method) {
      variables.addAll(method.getTypeParameters());
    }
    scope.enclosing().forEach(type -> variables.addAll(type.getTypeParameters()));
    String name = tree instanceof IdentifierTree simple ? simple.getName().toString() : "";
    return variables.stream()
        .filter(variable -> Mirrors.nameOf(variable).equals(name))
        .findFirst()
        .map(Element::asType);
  }

  /** The class that a simple or qualified name stands for. */
  public Optional<TypeElement> find(Tree name) {
    if (name instanceof IdentifierTree simple) {
      return scope.findType(simple.getName().toString());
    } else if (name instanceof ParameterizedTypeTree generic) {
      return find(generic.getType());
    } else if (name instanceof AnnotatedTypeTree annotated) {
      return find(annotated.getUnderlyingType());
    } else if (name instanceof MemberSelectTree select && firstName(select).isPresent()) {
      Optional<TypeElement> outer = find(select.getExpression());
      return outer.isPresent()
          ? scope.workspace().members().nestedType(outer.get(), select.getIdentifier().toString())
          : scope.workspace().find(select.toString());
    }
    return Optional.empty();
  }

  /** The same, in the scope of a declaration whose source is at hand. */
  static Optional<TypeElement> findAt(Workspace workspace, Element owner, Tree name) {
    return Scope.of(workspace, owner, null).flatMap(scope -> new TypeSyntax(scope).find(name));
  }

  /** The first part of a dotted name; nothing for any other expression. */
  public static Optional<IdentifierTree> firstName(Tree tree) {
    if (tree instanceof MemberSelectTree select) {
      return firstName(select.getExpression());
    }
    return tree instanceof IdentifierTree name ? Optional.of(name) : Optional.empty();
  }
}
