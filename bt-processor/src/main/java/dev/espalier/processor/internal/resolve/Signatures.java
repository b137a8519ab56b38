package dev.espalier.processor.internal.resolve;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Origin;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** Reads what kind of leaf an annotated method is, and refuses one that is none. */
public final class Signatures {
  private static final ClassName FUTURE = ClassName.get("java.util.concurrent", "Future");
  private static final ClassName STAGE = ClassName.get("java.util.concurrent", "CompletionStage");

  private final Workspace workspace;

  public Signatures(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Whether a method of a type is a condition, an action, a control or none. */
  public Optional<Annotations> role(TypeMirror type, ExecutableElement method) {
    return roles(type, method).stream().findFirst();
  }

  public List<Annotations> roles(TypeMirror type, ExecutableElement method) {
    List<ExecutableElement> declarations = workspace.members().withOverridden(type, method);
    return Annotations.LEAVES.stream()
        .filter(mark -> declarations.stream().anyMatch(declared -> mark.on(declared).isPresent()))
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
    return workspace
        .as(type, FUTURE)
        .map(job -> decides(job) ? Leaf.Result.DECIDING_FUTURE : Leaf.Result.FUTURE)
        .or(
            () ->
                workspace
                    .as(type, STAGE)
                    .map(job -> decides(job) ? Leaf.Result.DECIDING_STAGE : Leaf.Result.STAGE));
  }

  private boolean decides(DeclaredType job) {
    return job.getTypeArguments().stream()
        .map(workspace::known)
        .anyMatch(
            value ->
                workspace.is(value, Library.STATUS)
                    || workspace.is(value, ClassName.get(Boolean.class)));
  }

  /** As {@link #result}, with a message at the declaration, or at the use if that is in a jar. */
  public Leaf.Result require(Annotations role, ExecutableElement method, Supplier<Origin> use) {
    String subject = "The " + role.written() + " \"" + method.getSimpleName() + '"';
    Leaf.Result result =
        result(role, method)
            .orElseThrow(
                () -> {
                  Origin origin = workspace.originOf(method).orElseGet(use);
                  if (method.getReturnType().getKind() == TypeKind.ERROR) {
                    return Problem.UNKNOWN_NAME.reject(
                        origin,
                        "the type \"" + method.getReturnType() + '"',
                        "import it; Status is in dev.espalier.runtime.");
                  }
                  return Problem.BAD_SIGNATURE.reject(
                      origin,
                      subject + " returns " + method.getReturnType() + ".",
                      switch (role) {
                        case CONDITION -> "return boolean, or dev.espalier.runtime.Status.";
                        case ACTION ->
                            "return void or boolean if it ends in the call; dev.espalier.runtime.Status, a Future or a CompletionStage if it takes time.";
                        default -> "return dev.espalier.runtime.Status.";
                      });
                });
    if (role == Annotations.CONTROL
        && method.getParameters().stream().filter(parameter -> isHandle(parameter.asType())).count()
            != 1) {
      throw Problem.BAD_SIGNATURE.reject(
          workspace.originOf(method).orElseGet(use),
          subject + " needs one parameter for its children.",
          "take a Child in a decorator, or Children in a control node.");
    }
    return result;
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
        .anyMatch(
            thrown ->
                !types.isSubtype(thrown, workspace.type("java.lang.RuntimeException"))
                    && !types.isSubtype(thrown, workspace.type("java.lang.Error")));
  }
}
