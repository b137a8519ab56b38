package dev.espalier.processor.internal.resolve;

import com.palantir.javapoet.ClassName;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Types;

/**
 * Works out the type arguments of one call of a method, and tells how far that is certain. Whether
 * the call is legal is left to the compiler.
 */
public final class Inference {
  private final Workspace workspace;
  private final Types types;
  private final ExecutableType method;

  /** By name, because not every compiler gives a variable the same mirror twice. */
  private final Map<String, TypeMirror> exact = new HashMap<>();

  private final Map<String, TypeMirror> atLeast = new HashMap<>();

  /** The variables whose type in Java is an intersection, of which ours is one part. */
  private final Set<String> incomplete = new HashSet<>();

  /**
   * Infers from a call.
   *
   * @param parameters one for each argument
   */
  Inference(
      Workspace workspace,
      ExecutableType method,
      List<TypeMirror> typeArguments,
      List<? extends TypeMirror> parameters,
      List<Argument> arguments) {
    this.workspace = workspace;
    this.method = method;
    types = workspace.types();
    List<? extends TypeVariable> variables = method.getTypeVariables();
    for (int i = 0; i < Math.min(typeArguments.size(), variables.size()); i++) {
      match(variables.get(i), typeArguments.get(i), true);
    }
    for (int i = 0; i < arguments.size() && !variables.isEmpty(); i++) {
      TypeMirror argument = arguments.get(i).type();
      if (argument != null) {
        match(parameters.get(i), argument, false);
      }
    }
    // In <V, C extends List<V>>, what C is tells what V is; and V may have such a bound in turn.
    for (int round = 0; round < variables.size(); round++) {
      for (TypeVariable variable : variables) {
        if (isDecided(variable)) {
          boundsOf(variable).forEach(bound -> match(bound, known(variable), false));
        }
      }
    }
  }

  static List<? extends TypeMirror> boundsOf(TypeVariable variable) {
    TypeMirror bound = variable.getUpperBound();
    return bound.getKind() == TypeKind.INTERSECTION
        ? ((IntersectionType) bound).getBounds()
        : List.of(bound);
  }

  /** The type of the call. A variable that nothing decides stays as it is. */
  public TypeMirror result() {
    return known(method.getReturnType());
  }

  /** How the type of the call may differ from Java's, which also looks at what is done with it. */
  Set<Typed.Trait> doubtsAboutResult() {
    TypeMirror result = method.getReturnType();
    Set<String> variables = variablesIn(result);
    if (!Collections.disjoint(variables, incomplete)) {
      return Typed.UNSURE;
    }
    boolean isSure =
        variable(result).isPresent() ? isDecided(result) : exact.keySet().containsAll(variables);
    return isSure ? Set.of() : Set.of(Typed.Trait.ESTIMATED);
  }

  /** Whether nothing but the arguments' own types went into what this type becomes. */
  boolean isExact(TypeMirror type) {
    return variablesIn(type).stream()
        .map(exact::get)
        .allMatch(value -> value != null && value.getKind() != TypeKind.WILDCARD);
  }

  /** Whether some argument has a say in each of the method's variables in this type. */
  boolean isDecided(TypeMirror type) {
    return variablesIn(type).stream()
        .allMatch(name -> exact.containsKey(name) || atLeast.containsKey(name));
  }

  private void match(TypeMirror parameter, TypeMirror argument, boolean isExact) {
    Optional<String> variable = variable(parameter);
    if (argument.getKind() == TypeKind.NULL) {
      return;
    } else if (variable.isPresent() && isExact) {
      exact.putIfAbsent(variable.get(), argument);
    } else if (variable.isPresent()) {
      String name = variable.get();
      atLeast.merge(name, workspace.boxed(argument), (one, other) -> join(name, one, other));
    } else if (parameter.getKind() == TypeKind.WILDCARD) {
      match(workspace.known(parameter), workspace.known(argument), false);
    } else if (parameter.getKind() == TypeKind.ARRAY && argument.getKind() == TypeKind.ARRAY) {
      TypeMirror item = ((ArrayType) argument).getComponentType();
      match(((ArrayType) parameter).getComponentType(), item, isExact);
    } else if (parameter.getKind() == TypeKind.DECLARED) {
      List<? extends TypeMirror> wanted = ((DeclaredType) parameter).getTypeArguments();
      ClassName generic = ClassName.get(Mirrors.classOf((DeclaredType) parameter));
      List<? extends TypeMirror> given =
          workspace
              .as(workspace.boxed(workspace.known(argument)), generic)
              .map(type -> workspace.members().withDeclaredBounds(type).getTypeArguments())
              .orElse(List.of());
      for (int i = 0; i < Math.min(wanted.size(), given.size()); i++) {
        match(wanted.get(i), given.get(i), true);
      }
    }
  }

  private TypeMirror join(String variable, TypeMirror one, TypeMirror other) {
    TypeMirror common = workspace.commonSupertype(one, other);
    if (!workspace.isLeastUpperBound(common, one, other)) {
      incomplete.add(variable);
    }
    return common;
  }

  /** As {@link #substituted}, with the bound in the place of a wildcard. */
  TypeMirror known(TypeMirror type) {
    return workspace.known(substituted(type));
  }

  /** A type of the method's signature, in the caller's terms. */
  public TypeMirror substituted(TypeMirror type) {
    Optional<String> variable = variable(type);
    if (variable.isPresent()) {
      return exact.getOrDefault(variable.get(), atLeast.getOrDefault(variable.get(), type));
    } else if (variablesIn(type).isEmpty()) {
      return type;
    } else if (type.getKind() == TypeKind.ARRAY) {
      return types.getArrayType(known(((ArrayType) type).getComponentType()));
    } else if (type.getKind() == TypeKind.WILDCARD) {
      TypeMirror lower = ((WildcardType) type).getSuperBound();
      return lower != null
          ? types.getWildcardType(null, known(lower))
          : types.getWildcardType(known(workspace.known(type)), null);
    }

    List<TypeMirror> arguments = Mirrors.partsOf(type).map(this::substituted).toList();
    return workspace.members().withArguments((DeclaredType) type, arguments);
  }

  Set<String> variablesIn(TypeMirror type) {
    Set<String> names = new HashSet<>();
    if (!method.getTypeVariables().isEmpty()) {
      variable(type).ifPresent(names::add);
      Mirrors.partsOf(type).forEach(part -> names.addAll(variablesIn(part)));
    }
    return names;
  }

  /** The name of the type, if it is one of the method's own variables. */
  Optional<String> variable(TypeMirror type) {
    return type.getKind() == TypeKind.TYPEVAR
            && method.getTypeVariables().stream().anyMatch(own -> types.isSameType(own, type))
        ? Optional.of(Mirrors.nameOf(types.asElement(type)))
        : Optional.empty();
  }
}
