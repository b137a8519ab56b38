package dev.espalier.processor.internal.resolve;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Origin;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** Reads what kind of leaf an annotated method is, and refuses one that is none. */
public record Signatures(Workspace workspace) {
  private static final ClassName BOOLEAN = ClassName.get(Boolean.class);
  private static final ClassName FUTURE = ClassName.get("java.util.concurrent", "Future");
  private static final ClassName STAGE = ClassName.get("java.util.concurrent", "CompletionStage");

  /** Whether a method of a type is a condition, an action, a control or none. */
  public Optional<Annotations> role(TypeMirror type, ExecutableElement method) {
    return roles(type, method).stream().findFirst();
  }

  public List<Annotations> roles(TypeMirror type, ExecutableElement method) {
    List<ExecutableElement> declarations = workspace.members().withOverridden(type, method);
    return Annotations.LEAVES.stream()
        .filter(role -> declarations.stream().anyMatch(declared -> role.on(declared).isPresent()))
        .toList();
  }

  /** What the method gives, if its role allows that. */
  public Optional<Leaf.Result> result(Annotations role, ExecutableElement method) {
    TypeMirror type = method.getReturnType();
    if (workspace.is(type, Library.STATUS)) {
      return Optional.of(Leaf.Result.STATUS);
    } else if (role != Annotations.CONTROL && type.getKind() == TypeKind.BOOLEAN) {
      return Optional.of(Leaf.Result.BOOLEAN);
    } else if (role != Annotations.ACTION) {
      return Optional.empty();
    } else if (type.getKind() == TypeKind.VOID) {
      return Optional.of(Leaf.Result.NOTHING);
    }
    Optional<DeclaredType> future = workspace.as(type, FUTURE);
    if (future.isPresent()) {
      return future.map(job -> decides(job) ? Leaf.Result.DECIDING_FUTURE : Leaf.Result.FUTURE);
    }
    return workspace
        .as(type, STAGE)
        .map(job -> decides(job) ? Leaf.Result.DECIDING_STAGE : Leaf.Result.STAGE);
  }

  private boolean decides(DeclaredType job) {
    return job.getTypeArguments().stream()
        .map(workspace::known)
        .anyMatch(value -> workspace.is(value, Library.STATUS) || workspace.is(value, BOOLEAN));
  }

  /** As {@link #result}, with a message at the declaration, or at the use if that is in a jar. */
  public Leaf.Result require(Annotations role, ExecutableElement method, Supplier<Origin> use) {
    Optional<Leaf.Result> result = result(role, method);
    Supplier<Origin> origin = () -> workspace.originOf(method).orElseGet(use);
    if (result.isEmpty() && method.getReturnType().getKind() == TypeKind.ERROR) {
      throw JavaMessages.UNKNOWN_RETURN_TYPE.reject(origin.get(), method.getReturnType());
    } else if (result.isEmpty()) {
      Message message =
          switch (role) {
            case CONDITION -> JavaMessages.CONDITION_RETURN_TYPE;
            case ACTION -> JavaMessages.ACTION_RETURN_TYPE;
            default -> JavaMessages.CONTROL_RETURN_TYPE;
          };
      throw message.reject(origin.get(), method.getSimpleName(), method.getReturnType());
    } else if (role == Annotations.CONTROL
        && method.getParameters().stream().map(Element::asType).filter(this::isHandle).count()
            != 1) {
      throw JavaMessages.CONTROL_NEEDS_CHILDREN.reject(origin.get(), method.getSimpleName());
    }
    return result.get();
  }

  public boolean isHandle(TypeMirror type) {
    return workspace.is(type, Library.CHILD) || workspace.is(type, Library.CHILDREN);
  }

  /** Whether a method of a type has a start and an ending, and so can have hooks. */
  public boolean isLong(TypeMirror type, ExecutableElement method) {
    return role(type, method)
        .filter(role -> role != Annotations.CONDITION)
        .flatMap(role -> result(role, method))
        .filter(result -> !result.isInstant())
        .isPresent();
  }

  public boolean throwsChecked(ExecutableElement method) {
    Types types = workspace.types();
    return method.getThrownTypes().stream()
        .filter(thrown -> !types.isSubtype(thrown, workspace.type("java.lang.RuntimeException")))
        .anyMatch(thrown -> !types.isSubtype(thrown, workspace.type("java.lang.Error")));
  }
}
