package dev.espalier.processor.internal.body;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.finding.BodyMessages;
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
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Follows a call into the methods that it can reach. */
record Callees(Body caller, Scope scope, RunningProof proof) {

  /** Why the result may be RUNNING, in terms of the callee's parameters. */
  Set<RunningReason> resultOf(MethodInvocationTree call) {
    String name = Calls.nameOf(call);
    Set<RunningReason> unresolved =
        RunningReason.of(BodyMessages.UNKNOWN_CALLEE, scope, call, name);
    ClassTree local = caller.localClass();
    if (local != null && call.getMethodSelect().toString().matches("(this\\.)?[^.]+")) {
      List<MethodTree> own =
          local.getMembers().stream()
              .filter(MethodTree.class::isInstance)
              .map(MethodTree.class::cast)
              .filter(method -> method.getName().contentEquals(name))
              .toList();
      if (!own.isEmpty()) {
        return mayBeInherited(call) ? unresolved : ofLocal(local, own, call);
      } else if (caller.hidden().contains(name + "()")) {
        return unresolved;
      }
    }
    Expressions expressions = new Expressions(scope);
    Calls.Candidates candidates =
        Syntax.attempt(() -> expressions.calls().candidates(call)).orElse(null);
    if (candidates == null) {
      return unresolved;
    }
    // Where the arguments' types are out of reach or in doubt, every overload has to pass.
    List<ExecutableElement> methods =
        Syntax.attempt(() -> choose(candidates, call, expressions))
            .filter(choice -> choice.rivals().isEmpty() || isAudited(call, choice.method()))
            .map(choice -> List.of(choice.method()))
            .orElseGet(() -> candidates.byArity(call));
    return follow(methods, candidates.receiver(), call, Syntax.receiverOf(call)).orElse(unresolved);
  }

  /** The same for a method reference, whose parameters can hold anything. */
  Set<RunningReason> resultOf(MemberReferenceTree reference) {
    ExpressionTree qualifier = reference.getQualifierExpression();
    return Syntax.attempt(() -> Syntax.candidates(new Expressions(scope), reference))
        .flatMap(found -> follow(found.methods(), found.receiver(), reference, qualifier))
        .orElse(
            RunningReason.of(BodyMessages.UNKNOWN_CALLEE, scope, reference, reference.getName()));
  }

  private Overloads.Choice choose(
      Calls.Candidates candidates, MethodInvocationTree call, Expressions expressions) {
    List<Argument> arguments =
        call.getArguments().stream().map(expressions::resolve).map(Argument::of).toList();
    return new Overloads(scope).choose(candidates, arguments, call);
  }

  /** Empty if it is not known that the call reaches one of these methods. */
  private Optional<Set<RunningReason>> follow(
      List<ExecutableElement> methods,
      Typed receiver,
      Tree at,
      @Nullable ExpressionTree qualifier) {
    if (methods.isEmpty()
        || (receiver.is(Typed.Trait.ESTIMATED) && !isAudited(at, methods.get(0)))) {
      return Optional.empty();
    }
    TypeMirror type = receiver.type();
    boolean isFinalReceiver =
        type.getKind() == TypeKind.DECLARED
            && ((DeclaredType) type).asElement().getModifiers().contains(Modifier.FINAL);
    boolean isExact = isFinalReceiver || String.valueOf(qualifier).equals("super");
    Set<RunningReason> reasons = new LinkedHashSet<>();
    methods.forEach(method -> reasons.addAll(of(method, isExact, at)));
    // A call that is in doubt anyway proves nothing, so it does not matter how we read it.
    if (proof.audit != null && reasons.stream().noneMatch(reason -> reason.at().equals(at))) {
      proof.audit.expectMember(scope, at, type, methods);
      if (isFinalReceiver && qualifier != null) {
        proof.audit.expectNamedType(scope, Expressions.unwrap(qualifier), type);
      }
    }
    return Optional.of(reasons);
  }

  /** Whether the audit will confirm a choice that we are not sure of. */
  private boolean isAudited(Tree at, ExecutableElement method) {
    if (proof.audit != null && scope.workspace().is(method.getReturnType(), Library.STATUS)) {
      proof.audit.relyOn(scope, at, method);
    }
    return proof.audit != null;
  }

  /** Whether a method that a local class inherits could overload its own. */
  private boolean mayBeInherited(MethodInvocationTree call) {
    Members members = scope.workspace().members();
    return !call.getArguments().isEmpty()
        && (caller.hidden().contains(LocalClasses.LOCAL_SUPERTYPE)
            || scope.enclosing().stream()
                .takeWhile(type -> !type.equals(scope.owner()))
                .anyMatch(type -> !members.methods(type.asType(), Calls.nameOf(call)).isEmpty()));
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
              : RunningReason.of(BodyMessages.OVERRIDABLE, scope, call, method.getName()));
    }
    return reasons;
  }

  private Set<RunningReason> of(ExecutableElement method, boolean isExact, Tree call) {
    Workspace workspace = scope.workspace();
    Body body = Body.of(workspace, method).orElse(null);
    if (body == null) {
      return RunningReason.of(
          BodyMessages.CALLEE_WITHOUT_SOURCE, scope, call, method.getSimpleName());
    } else if (!workspace.is(method.getReturnType(), Library.STATUS)
        || method.getModifiers().contains(Modifier.NATIVE)) {
      return RunningReason.of(BodyMessages.ANY_RESULT, scope, call, method.getSimpleName());
    }
    proof.relyOn(body, method);
    TypeElement owner = Members.ownerOf(method);
    if (proof.unwanted.equals("RUNNING")
        && Annotations.CONDITION.isOn(workspace, owner.asType(), method)) {
      // It has a proof of its own if it is being compiled, and so have its overrides.
      return workspace.isCompiled(owner) || body.code() == null ? Set.of() : proof.resultOf(body);
    }
    return (isExact || isSealed(method.getModifiers())) && body.code() != null
        ? proof.resultOf(body)
        : RunningReason.of(BodyMessages.OVERRIDABLE, scope, call, method.getSimpleName());
  }

  static boolean isSealed(Set<Modifier> modifiers) {
    return !Collections.disjoint(
        modifiers, Set.of(Modifier.STATIC, Modifier.PRIVATE, Modifier.FINAL));
  }
}
