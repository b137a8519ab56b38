package dev.espalier.processor.internal.body;

import dev.espalier.compiler.internal.finding.BodyMessages;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Origin;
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
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/** Checks the leaves and hooks of a type where they are declared, even if no tree uses them. */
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
      Object[] names = {method.getSimpleName(), roles.get(0).written(), roles.get(1).written()};
      throw BodyMessages.TWO_ROLES.reject(workspace.placeOf(method), names);
    }
    for (Annotations role : roles) {
      Leaf.Result result = signatures.require(role, method, () -> workspace.placeOf(method));
      if (role == Annotations.CONDITION && result == Leaf.Result.STATUS) {
        findings.addAll(proof.check(method, () -> workspace.placeOf(method)));
      }
    }
    if (!roles.isEmpty()
        || Annotations.HOOKS.stream().anyMatch(kind -> kind.on(method).isPresent())) {
      findings.addAll(
          SideEffects.warnings(workspace, method, roles.contains(Annotations.CONDITION)));
    }
    for (Annotations kind : Annotations.HOOKS) {
      kind.on(method)
          .ifPresent(annotation -> hook(kind, method, Annotations.values(annotation, "value")));
    }
  }

  /** A superclass's method can implement an interface's condition without knowing of it. */
  private void inheritedImplementations() {
    if (type.getInterfaces().isEmpty()) {
      return;
    }
    for (TypeElement parent : workspace.members().lineage(type)) {
      for (ExecutableElement condition : ElementFilter.methodsIn(parent.getEnclosedElements())) {
        if (parent.getKind().isInterface()
            && workspace.is(condition.getReturnType(), Library.STATUS)
            && Annotations.CONDITION.on(condition).isPresent()) {
          ExecutableElement nearest =
              workspace.members().withOverridden(type.asType(), condition).get(0);
          if (!Annotations.CONDITION.isOn(workspace, Members.ownerOf(nearest).asType(), nearest)) {
            findings.addAll(proof.check(nearest, () -> workspace.placeOf(type)));
          }
        }
      }
    }
  }

  private void hook(Annotations kind, ExecutableElement hook, List<String> targets) {
    Origin origin = workspace.placeOf(hook);
    Name name = hook.getSimpleName();
    if (hook.getReturnType().getKind() != TypeKind.VOID) {
      throw BodyMessages.HOOK_RETURNS.reject(origin, kind.written(), name, hook.getReturnType());
    } else if (targets.isEmpty()) {
      throw BodyMessages.HOOK_WITHOUT_ACTION.reject(
          kind.origin(workspace, hook, null), kind.written(), name);
    }
    for (String target : targets) {
      List<ExecutableElement> actions = longActions(target);
      if (actions.isEmpty()) {
        Origin at = kind.origin(workspace, hook, target);
        badTarget(target)
            .ifPresent(why -> findings.add(why.at(at, name, target, type.getSimpleName())));
      } else if (actions.stream().noneMatch(action -> hooks.fits(type.asType(), hook, action))) {
        boolean isStatic = actions.get(0).getModifiers().contains(Modifier.STATIC);
        Message message = isStatic ? BodyMessages.HOOK_OF_STATIC : BodyMessages.HOOK_PARAMETERS;
        findings.add(message.at(origin, kind.written(), name, actions.get(0)));
      }
    }
  }

  private List<ExecutableElement> longActions(String name) {
    return workspace.members().methods(type.asType(), name).stream()
        .filter(method -> signatures.isLong(type.asType(), method))
        .toList();
  }

  /** Why a hook cannot name this, which is no long action. */
  private Optional<Message> badTarget(String target) {
    List<ExecutableElement> named = workspace.members().methods(type.asType(), target);
    Optional<Annotations> role =
        named.stream().flatMap(each -> signatures.role(type.asType(), each).stream()).findFirst();
    if (named.isEmpty()) {
      List<String> known =
          workspace.members().names(type.asType()).stream()
              .filter(name -> !longActions(name).isEmpty())
              .toList();
      return Optional.of(BodyMessages.HOOK_OF_UNKNOWN.suggesting(target, known));
    } else if (role.isEmpty()) {
      return Optional.of(BodyMessages.HOOK_OF_PLAIN_METHOD);
    } else if (named.stream().anyMatch(method -> signatures.result(role.get(), method).isEmpty())) {
      // That method's own error says it all.
      return Optional.empty();
    }
    boolean isCondition = role.get() == Annotations.CONDITION;
    return Optional.of(isCondition ? BodyMessages.HOOK_OF_CONDITION : BodyMessages.HOOK_OF_INSTANT);
  }
}
