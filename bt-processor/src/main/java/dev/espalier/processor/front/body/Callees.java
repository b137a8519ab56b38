package dev.espalier.processor.front.body;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import dev.espalier.processor.model.Library;
import dev.espalier.processor.resolve.Calls;
import dev.espalier.processor.resolve.Expressions;
import dev.espalier.processor.resolve.Marks;
import dev.espalier.processor.resolve.Members;
import dev.espalier.processor.resolve.Scope;
import dev.espalier.processor.resolve.Workspace;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Follows a call into the methods that it can reach. */
final class Callees {
  private final Body caller;
  private final Scope scope;
  private final RunningProof proof;
  private final Workspace workspace;

  Callees(Body caller, Scope scope, RunningProof proof) {
    this.caller = caller;
    this.scope = scope;
    this.proof = proof;
    workspace = scope.workspace();
  }

  /** Why the result may be RUNNING, in terms of the callee's parameters. */
  Set<Doubt> resultOf(MethodInvocationTree call) {
    ClassTree local = caller.localClass();
    if (local != null && call.getMethodSelect().toString().matches("(this\\.)?[^.]+")) {
      List<MethodTree> own =
          local.getMembers().stream()
              .filter(MethodTree.class::isInstance)
              .map(MethodTree.class::cast)
              .filter(method -> method.getName().contentEquals(Calls.nameOf(call)))
              .toList();
      if (!own.isEmpty()) {
        return ofLocal(local, own, call);
      }
    }
    Calls calls = new Expressions(scope).calls();
    Optional<Calls.Candidates> candidates = Values.attempt(() -> calls.candidates(call));
    if (candidates.isEmpty()) {
      return Doubt.unknown(
          scope,
          call,
          "it is not known which method \"" + Calls.nameOf(call) + "\" is",
          Doubt.COMPARE);
    }
    // Where the arguments' types are out of reach, every overload has to pass.
    List<ExecutableElement> methods =
        Values.attempt(() -> List.of(calls.resolve(call).method()))
            .orElseGet(() -> candidates.get().methods());
    Set<Doubt> doubts = new LinkedHashSet<>();
    for (ExecutableElement method : methods) {
      if (methods.size() == 1
          || method.isVarArgs()
          || method.getParameters().size() == call.getArguments().size()) {
        doubts.addAll(of(method, candidates.get().receiver().type(), call));
      }
    }
    return doubts;
  }

  private Set<Doubt> ofLocal(ClassTree local, List<MethodTree> methods, MethodInvocationTree call) {
    boolean isFinalClass =
        local.getSimpleName().isEmpty() || local.getModifiers().getFlags().contains(Modifier.FINAL);
    Set<Doubt> doubts = new LinkedHashSet<>();
    for (MethodTree method : methods) {
      boolean followed =
          method.getBody() != null
              && method.getParameters().size() == call.getArguments().size()
              && (isFinalClass || isSealed(method.getModifiers().getFlags()));
      doubts.addAll(
          followed
              ? proof.resultOf(new Body(caller.scope(), method, local, caller.hidden()))
              : overridable(call));
    }
    return doubts;
  }

  private Set<Doubt> of(ExecutableElement method, TypeMirror receiver, MethodInvocationTree call) {
    String name = '"' + method.getSimpleName().toString() + '"';
    Optional<Body> body = Body.of(workspace, method);
    if (body.isEmpty()
        || !workspace.is(method.getReturnType(), Library.STATUS)
        || method.getModifiers().contains(Modifier.NATIVE)) {
      String reason =
          body.isEmpty()
              ? "the body of " + name + " is not part of this compilation"
              : name + " can return anything";
      return Doubt.unknown(scope, call, reason, Doubt.COMPARE);
    } else if (Marks.CONDITION.isOn(workspace, Members.ownerOf(method).asType(), method)) {
      // It has a proof of its own, and so have its overrides.
      return Set.of();
    }
    boolean isExact =
        isSealed(method.getModifiers())
            || call.getMethodSelect().toString().matches("(.*\\.)?super\\.[^.]+")
            || (receiver.getKind() == TypeKind.DECLARED
                && workspace.types().asElement(receiver).getModifiers().contains(Modifier.FINAL));
    return isExact && body.get().code() != null ? proof.resultOf(body.get()) : overridable(call);
  }

  private static boolean isSealed(Set<Modifier> modifiers) {
    return !Collections.disjoint(
        modifiers, Set.of(Modifier.STATIC, Modifier.PRIVATE, Modifier.FINAL));
  }

  private Set<Doubt> overridable(MethodInvocationTree call) {
    return Doubt.unknown(
        scope,
        call,
        '"' + Calls.nameOf(call) + "\" can be overridden",
        "make it private, static or final, or make it a @Condition too.");
  }
}
