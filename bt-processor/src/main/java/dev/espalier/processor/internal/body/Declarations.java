package dev.espalier.processor.internal.body;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.finding.Spelling;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.HookFinder;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Signatures;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/**
 * Checks the leaves and hooks of a type where they are declared, whether a tree uses them or not.
 */
public final class Declarations {
  private final Workspace workspace;
  private final RunningProof proof;
  private final Signatures signatures;
  private final HookFinder hooks;
  private final TypeElement type;
  private final List<Finding> findings = new ArrayList<>();

  private Declarations(Workspace workspace, RunningProof proof, TypeElement type) {
    this.workspace = workspace;
    this.proof = proof;
    this.type = type;
    signatures = new Signatures(workspace);
    hooks = new HookFinder(workspace);
  }

  public static List<Finding> check(Workspace workspace, RunningProof proof, TypeElement type) {
    Declarations declarations = new Declarations(workspace, proof, type);
    for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
      try {
        declarations.method(method);
      } catch (Rejection rejection) {
        declarations.findings.add(rejection.finding());
      }
    }
    declarations.inheritedImplementations();

    return declarations.findings;
  }

  private void method(ExecutableElement method) {
    List<Annotations> roles = signatures.roles(type.asType(), method);
    if (roles.size() > 1) {
      throw Problem.BAD_SIGNATURE.reject(
          workspace.placeOf(method),
          '"'
              + method.getSimpleName().toString()
              + "\" is both "
              + roles.get(0).written()
              + " and "
              + roles.get(1).written()
              + ", counting the methods that it overrides.",
          "keep one of them.");
    }
    for (Annotations role : roles) {
      Leaf.Result result = signatures.require(role, method, () -> workspace.placeOf(method));
      if (role == Annotations.CONDITION && result == Leaf.Result.STATUS) {
        findings.addAll(proof.check(method, () -> workspace.placeOf(method)));
      }
    }
    if (roles.contains(Annotations.CONDITION)) {
      findings.addAll(LeafWarnings.ofCondition(workspace, method));
    } else if (!roles.isEmpty()
        || Annotations.HOOKS.stream().anyMatch(mark -> mark.on(method).isPresent())) {
      findings.addAll(LeafWarnings.ofWork(workspace, method));
    }
    for (Annotations mark : Annotations.HOOKS) {
      mark.on(method)
          .ifPresent(annotation -> hook(mark, method, Annotations.values(annotation, "value")));
    }
  }

  /**
   * A class can implement an interface's condition with a method of its superclass, which knows
   * nothing of it.
   */
  private void inheritedImplementations() {
    if (type.getInterfaces().isEmpty()) {
      return;
    }
    for (TypeElement parent : workspace.members().lineage(type)) {
      for (ExecutableElement condition : ElementFilter.methodsIn(parent.getEnclosedElements())) {
        if (parent.getKind().isInterface()
            && workspace.is(condition.getReturnType(), Library.STATUS)
            && Annotations.CONDITION.on(condition).isPresent()) {
          workspace.members().withOverridden(type.asType(), condition).stream()
              .limit(1)
              .filter(
                  implementation ->
                      !Annotations.CONDITION.isOn(
                          workspace, Members.ownerOf(implementation).asType(), implementation))
              .forEach(
                  implementation ->
                      findings.addAll(proof.check(implementation, () -> workspace.placeOf(type))));
        }
      }
    }
  }

  private void hook(Annotations mark, ExecutableElement hook, List<String> targets) {
    String subject = "The " + mark.written() + " hook \"" + hook.getSimpleName() + '"';
    if (hook.getReturnType().getKind() != TypeKind.VOID) {
      throw Problem.BAD_SIGNATURE.reject(
          workspace.placeOf(hook),
          subject + " returns " + hook.getReturnType() + ".",
          "return void.");
    } else if (targets.isEmpty()) {
      throw Problem.BAD_SIGNATURE.reject(
          mark.origin(workspace, hook, null),
          subject + " names no action.",
          "name the long actions that it belongs to.");
    }
    for (String target : targets) {
      List<ExecutableElement> named = workspace.members().methods(type.asType(), target);
      List<ExecutableElement> actions =
          named.stream().filter(method -> signatures.isLong(type.asType(), method)).toList();
      if (actions.isEmpty()) {
        unknownTarget(mark, hook, target, named);
      } else if (actions.stream().noneMatch(action -> hooks.fits(type.asType(), hook, action))) {
        ExecutableElement action = actions.get(0);
        findings.add(
            Problem.BAD_SIGNATURE.at(
                workspace.placeOf(hook),
                subject + " does not fit " + action + ".",
                (action.getModifiers().contains(Modifier.STATIC)
                        ? "make it static, like the action, and "
                        : "")
                    + "take no parameters, or exactly those of the action."));
      }
    }
  }

  private void unknownTarget(
      Annotations mark, ExecutableElement hook, String target, List<ExecutableElement> named) {
    Optional<Annotations> role =
        named.stream()
            .flatMap(method -> signatures.role(type.asType(), method).stream())
            .findFirst();
    if (role.isPresent()
        && named.stream().anyMatch(method -> signatures.result(role.get(), method).isEmpty())) {
      // That method's own error says it all.
      return;
    }
    String what = "not a method of " + type.getSimpleName();
    String fix = "name a long action of this class.";
    if (named.isEmpty()) {
      List<String> longActions =
          workspace.members().names(type.asType()).stream()
              .filter(
                  name ->
                      workspace.members().methods(type.asType(), name).stream()
                          .anyMatch(method -> signatures.isLong(type.asType(), method)))
              .toList();
      fix = Spelling.suggest(target, longActions, fix);
    } else if (role.isEmpty()) {
      what = "not an @Action";
      fix = "annotate it with @Action, and let it return Status.";
    } else {
      what =
          role.get() == Annotations.CONDITION
              ? "a condition"
              : "an instant action, and so has no start or halt";
      fix =
          role.get() == Annotations.CONDITION
              ? fix
              : "let it return Status, or do this work in the action itself.";
    }
    findings.add(
        Problem.UNKNOWN_HOOK_TARGET.at(
            mark.origin(workspace, hook, target), hook.getSimpleName(), target, what, fix));
  }
}
