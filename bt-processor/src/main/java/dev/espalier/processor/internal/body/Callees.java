package dev.espalier.processor.internal.body;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Argument;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Overloads;
import dev.espalier.processor.internal.resolve.Scope;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;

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
  Set<RunningReason> resultOf(MethodInvocationTree call) {
    String name = Calls.nameOf(call);
    ClassTree local = caller.localClass();
    if (local != null && call.getMethodSelect().toString().matches("(this\\.)?[^.]+")) {
      List<MethodTree> own =
          local.getMembers().stream()
              .filter(MethodTree.class::isInstance)
              .map(MethodTree.class::cast)
              .filter(method -> method.getName().contentEquals(name))
              .toList();
      if (!own.isEmpty()) {
        return mayBeInherited(call) ? unresolved(call, name) : ofLocal(local, own, call);
      } else if (caller.hidden().contains(name + "()")) {
        return unresolved(call, name);
      }
    }
    Expressions expressions = new Expressions(scope);
    Calls.Candidates candidates =
        Values.attempt(() -> expressions.calls().candidates(call)).orElse(null);
    if (candidates == null) {
      return unresolved(call, name);
    }
    // Where the arguments' types are out of reach or in doubt, every overload has to pass.
    List<ExecutableElement> methods =
        Values.attempt(
                () ->
                    call.getArguments().stream()
                        .map(expressions::resolve)
                        .map(Argument::of)
                        .toList())
            .flatMap(
                arguments ->
                    Values.attempt(() -> new Overloads(scope).choose(candidates, arguments, call)))
            .filter(choice -> choice.rivals().isEmpty() || isVouchedFor(call, choice.method()))
            .map(choice -> List.of(choice.method()))
            .orElseGet(() -> candidates.byArity(call));
    return follow(methods, candidates.receiver(), call, call.getMethodSelect(), name);
  }

  /** The same for a method reference, whose parameters can hold anything. */
  Set<RunningReason> resultOf(MemberReferenceTree reference) {
    String name = reference.getName().toString();
    Expressions expressions = new Expressions(scope);
    return Values.attempt(
            () ->
                expressions
                    .calls()
                    .candidates(
                        expressions.qualifier(reference.getQualifierExpression()), name, reference))
        .map(
            candidates ->
                follow(candidates.methods(), candidates.receiver(), reference, reference, name))
        .orElseGet(() -> unresolved(reference, name));
  }

  private Set<RunningReason> follow(
      List<ExecutableElement> methods,
      Typed receiver,
      Tree at,
      ExpressionTree select,
      String name) {
    if (methods.isEmpty()
        || (receiver.is(Typed.Trait.ESTIMATED) && !isVouchedFor(at, methods.get(0)))) {
      return unresolved(at, name);
    }
    boolean isFinalReceiver =
        receiver.type().getKind() == TypeKind.DECLARED
            && workspace.types().asElement(receiver.type()).getModifiers().contains(Modifier.FINAL);
    ExpressionTree qualifier =
        select instanceof MemberSelectTree member
            ? member.getExpression()
            : select instanceof MemberReferenceTree reference
                ? reference.getQualifierExpression()
                : null;
    boolean isExact = isFinalReceiver || String.valueOf(qualifier).equals("super");
    Set<RunningReason> reasons = new LinkedHashSet<>();
    methods.forEach(method -> reasons.addAll(of(method, isExact, at)));
    // A call that is in doubt anyway proves nothing, so it does not matter how we read it.
    if (reasons.stream().noneMatch(reason -> reason.at().equals(at))) {
      proof
          .audit()
          .ifPresent(
              audit -> {
                audit.expectMember(scope, at, receiver.type(), methods);
                if (isFinalReceiver && qualifier != null) {
                  audit.expectNamedType(scope, Expressions.unwrap(qualifier), receiver.type());
                }
              });
    }
    return reasons;
  }

  /** Whether the audit will confirm a choice that we are not sure of. */
  private boolean isVouchedFor(Tree at, ExecutableElement method) {
    if (workspace.is(method.getReturnType(), Library.STATUS)) {
      proof.audit().ifPresent(audit -> audit.relyOn(scope, at, method));
    }
    return proof.audit().isPresent();
  }

  /** Whether a method that a local class inherits could overload its own. */
  private boolean mayBeInherited(MethodInvocationTree call) {
    return !call.getArguments().isEmpty()
        && (caller.hidden().contains(LocalClasses.LOCAL_SUPERTYPE)
            || scope.enclosing().stream()
                .takeWhile(type -> !type.equals(scope.owner()))
                .anyMatch(
                    type ->
                        !workspace.members().methods(type.asType(), Calls.nameOf(call)).isEmpty()));
  }

  private Set<RunningReason> unresolved(Tree at, String name) {
    return RunningReason.unknown(
        scope, at, "it is not known which method \"" + name + "\" is", RunningReason.COMPARE);
  }

  private Set<RunningReason> ofLocal(
      ClassTree local, List<MethodTree> methods, MethodInvocationTree call) {
    boolean isFinalClass =
        local.getSimpleName().isEmpty() || local.getModifiers().getFlags().contains(Modifier.FINAL);
    Set<RunningReason> reasons = new LinkedHashSet<>();
    for (MethodTree method : methods) {
      boolean followed =
          method.getBody() != null
              && method.getParameters().size() == call.getArguments().size()
              && (isFinalClass || isSealed(method.getModifiers().getFlags()));
      reasons.addAll(
          followed
              ? proof.resultOf(new Body(caller.scope(), method, local, caller.hidden()))
              : overridable(call, method.getName()));
    }
    return reasons;
  }

  private Set<RunningReason> of(ExecutableElement method, boolean isExact, Tree call) {
    String name = '"' + method.getSimpleName().toString() + '"';
    Optional<Body> body = Body.of(workspace, method);
    if (body.isEmpty()
        || !workspace.is(method.getReturnType(), Library.STATUS)
        || method.getModifiers().contains(Modifier.NATIVE)) {
      String reason =
          body.isEmpty()
              ? "the body of " + name + " is not part of this compilation"
              : name + " can return anything";
      return RunningReason.unknown(scope, call, reason, RunningReason.COMPARE);
    }
    proof.relyOn(body.get(), method);
    TypeElement owner = Members.ownerOf(method);
    if (proof.unwanted().equals("RUNNING")
        && Annotations.CONDITION.isOn(workspace, owner.asType(), method)) {
      // It has a proof of its own if it is being compiled, and so have its overrides.
      return workspace.isCompiled(owner) || body.get().code() == null
          ? Set.of()
          : proof.resultOf(body.get());
    }
    return (isExact || isSealed(method.getModifiers())) && body.get().code() != null
        ? proof.resultOf(body.get())
        : overridable(call, method.getSimpleName());
  }

  static boolean isSealed(Set<Modifier> modifiers) {
    return !Collections.disjoint(
        modifiers, Set.of(Modifier.STATIC, Modifier.PRIVATE, Modifier.FINAL));
  }

  private Set<RunningReason> overridable(Tree call, CharSequence name) {
    return RunningReason.unknown(
        scope,
        call,
        '"' + name.toString() + "\" can be overridden",
        "make it private, static or final, or make it a @Condition too.");
  }
}
