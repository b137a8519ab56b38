package dev.espalier.processor.resolve;

import com.palantir.javapoet.ClassName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/**
 * Works out the type arguments of one call of a generic method, as far as its result depends on
 * them. Whether the call is legal is left to the compiler.
 */
final class Inference {
  private final Workspace workspace;
  private final Types types;
  private final ExecutableType method;

  /** By name, because not every compiler gives a variable the same mirror twice. */
  private final Map<String, TypeMirror> exact = new HashMap<>();

  private final Map<String, TypeMirror> atLeast = new HashMap<>();

  private Inference(Workspace workspace, ExecutableType method) {
    this.workspace = workspace;
    this.method = method;
    types = workspace.types();
  }

  /** The type of the call. A variable that nothing decides stays as it is. */
  static TypeMirror resultOf(
      Workspace workspace,
      ExecutableType method,
      List<TypeMirror> typeArguments,
      List<TypeMirror> arguments) {
    if (method.getTypeVariables().isEmpty()) {
      return workspace.known(method.getReturnType());
    }
    Inference inference = new Inference(workspace, method);
    for (int i = 0; i < Math.min(typeArguments.size(), method.getTypeVariables().size()); i++) {
      inference.match(method.getTypeVariables().get(i), typeArguments.get(i), true);
    }
    for (int i = 0; i < Math.min(arguments.size(), method.getParameterTypes().size()); i++) {
      inference.match(method.getParameterTypes().get(i), arguments.get(i), false);
    }
    return workspace.known(inference.substituted(method.getReturnType()));
  }

  private void match(TypeMirror parameter, TypeMirror argument, boolean isExact) {
    Optional<String> variable = variable(parameter);
    if (argument.getKind() == TypeKind.NULL) {
      return;
    } else if (variable.isPresent() && isExact) {
      exact.putIfAbsent(variable.get(), argument);
    } else if (variable.isPresent()) {
      atLeast.merge(variable.get(), workspace.boxed(argument), workspace::commonSupertype);
    } else if (parameter.getKind() == TypeKind.WILDCARD) {
      match(workspace.known(parameter), workspace.known(argument), false);
    } else if (parameter.getKind() == TypeKind.ARRAY && argument.getKind() == TypeKind.ARRAY) {
      match(
          ((ArrayType) parameter).getComponentType(),
          ((ArrayType) argument).getComponentType(),
          isExact);
    } else if (parameter.getKind() == TypeKind.DECLARED) {
      List<? extends TypeMirror> wanted = ((DeclaredType) parameter).getTypeArguments();
      List<? extends TypeMirror> given =
          workspace
              .as(
                  workspace.known(argument),
                  ClassName.get((TypeElement) types.asElement(parameter)))
              .map(type -> workspace.members().withDeclaredBounds(type).getTypeArguments())
              .orElse(List.of());
      for (int i = 0; i < Math.min(wanted.size(), given.size()); i++) {
        match(wanted.get(i), given.get(i), true);
      }
    }
  }

  private TypeMirror substituted(TypeMirror type) {
    Optional<String> variable = variable(type);
    if (variable.isPresent()) {
      return exact.getOrDefault(variable.get(), atLeast.getOrDefault(variable.get(), type));
    } else if (type.getKind() == TypeKind.ARRAY) {
      return types.getArrayType(
          workspace.known(substituted(((ArrayType) type).getComponentType())));
    } else if (type.getKind() == TypeKind.WILDCARD) {
      return types.getWildcardType(workspace.known(substituted(workspace.known(type))), null);
    } else if (type.getKind() == TypeKind.DECLARED) {
      DeclaredType declared = (DeclaredType) type;
      return workspace
          .members()
          .withArguments(
              declared, declared.getTypeArguments().stream().map(this::substituted).toList());
    }
    return type;
  }

  /** The name of the type, if it is one of the method's own variables. */
  private Optional<String> variable(TypeMirror type) {
    return type.getKind() == TypeKind.TYPEVAR
            && method.getTypeVariables().stream().anyMatch(own -> types.isSameType(own, type))
        ? Optional.of(types.asElement(type).getSimpleName().toString())
        : Optional.empty();
  }
}
