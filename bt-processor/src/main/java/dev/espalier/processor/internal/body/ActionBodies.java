package dev.espalier.processor.internal.body;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Invoked;
import dev.espalier.processor.internal.resolve.LeafBinder;
import dev.espalier.processor.internal.resolve.Overrides;
import dev.espalier.processor.internal.resolve.Signatures;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Binds leaves with what the bodies of their methods tell. */
public final class ActionBodies {
  private final Workspace workspace;
  private final Map<Outcome, RunningProof> proofs = new EnumMap<>(Outcome.class);
  private final Map<List<Element>, Set<Outcome>> results = new HashMap<>();
  private final Map<List<Object>, List<CallSites.Site>> partsUsed = new HashMap<>();
  private final CalledActions calledActions;
  private final CallGraph calls;

  ActionBodies(Workspace workspace) {
    this.workspace = workspace;
    calls = new CallGraph(workspace);
    calledActions = new CalledActions(workspace, calls);
    // No audit: the generated code checks the one result that it relies on.
    Leaf.ANY_RESULT.forEach(
        result -> proofs.put(result, new RunningProof(workspace, null, result)));
  }

  /** Notes methods that may override an action. It comes before any tree is read. */
  void addLocal(List<LocalClasses.Method> methods) {
    calls.addLocal(methods);
  }

  /** The leaf for a call of an annotated method. */
  public Leaf bind(
      LeafBinder binder,
      Annotations role,
      Invoked call,
      boolean throwsChecked,
      Supplier<Origin> use) {
    Set<Outcome> returns =
        role == Annotations.ACTION
            ? results.computeIfAbsent(keyOf(call), unused -> resultsOf(call))
            : Leaf.ANY_RESULT;
    Leaf leaf = binder.bind(role, call, throwsChecked, returns, use);
    if (role != Annotations.ACTION) {
      checkCall(call, use);
      return leaf;
    }
    return withParts(binder, leaf, call, use);
  }

  /** An action's leaf, as a user also of the parts whose actions its code calls. */
  public Leaf withParts(LeafBinder binder, Leaf action, Invoked call, Supplier<Origin> use) {
    Leaf leaf = action;
    for (CallSites.Site site : check(call, true, use)) {
      leaf = binder.usingPart(leaf, call, site.part(), site.receiver());
    }
    return leaf;
  }

  /** Refuses a call by the tree, other than an action's, that reaches an action behind its back. */
  public void checkCall(Invoked call, Supplier<Origin> use) {
    check(call, false, use);
  }

  private List<CallSites.Site> check(Invoked call, boolean isAction, Supplier<Origin> use) {
    return partsUsed.computeIfAbsent(
        List.of(keyOf(call), isAction),
        key -> {
          new Overrides(workspace).refuseLostContracts(Annotations.ACTION, call, use);
          return calledActions.refuseLostContracts(
              new CalledActions.Caller(call.receiver().actualType(), call.method()), isAction, use);
        });
  }

  /** What stands against a lambda or a method reference as the action of this interface. */
  Optional<Finding> against(Body function, Tree at, TypeElement type, ExecutableElement action) {
    try {
      calledActions.refuseLostContracts(
          new CalledActions.Caller(type.asType(), action),
          function,
          () -> function.scope().origin(at));
      return Optional.empty();
    } catch (Rejection rejection) {
      return Optional.of(rejection.finding());
    }
  }

  private List<Element> keyOf(Invoked call) {
    return List.of(
        call.method(), workspace.members().bounds(call.receiver().actualType()).get(0).asElement());
  }

  /** What a method can return when it is called on this receiver. */
  public Set<Outcome> outcomes(Typed receiver, ExecutableElement method) {
    if (method.getReturnType().getKind() == TypeKind.VOID) {
      return Set.of(Outcome.SUCCESS);
    } else if (Annotations.CONDITION.isOn(workspace, receiver.type(), method)) {
      return Set.of(Outcome.SUCCESS, Outcome.FAILURE);
    }
    Invoked call = new Invoked(method, receiver, List.of(), List.of(), receiver, null);
    Set<Outcome> possible =
        EnumSet.copyOf(results.computeIfAbsent(keyOf(call), unused -> resultsOf(call)));
    if (method.getReturnType().getKind() == TypeKind.BOOLEAN) {
      possible.remove(Outcome.RUNNING);
    }
    return possible;
  }

  /** Whether this very body, if it is at hand, may return RUNNING. */
  public boolean mayRun(ExecutableElement action) {
    return Body.of(workspace, action)
        .filter(
            body ->
                !Objects.requireNonNull(proofs.get(Outcome.RUNNING)).doubtsAbout(body).isEmpty())
        .isPresent();
  }

  /** Whether a method only reads and computes, in a time that no budget need count. */
  public boolean isTrivial(Invoked call) {
    return Calls.isPure(workspace, call.method())
        || bodiesOf(call)
            .filter(bodies -> bodies.stream().allMatch(ActionBodies::isTrivial))
            .isPresent();
  }

  private static boolean isTrivial(Body body) {
    Boolean works =
        new TreeScanner<Boolean, Void>() {
          @Override
          public Boolean scan(@Nullable Tree tree, @Nullable Void unused) {
            return tree != null
                && switch (tree.getKind()) {
                  case METHOD_INVOCATION,
                      NEW_CLASS,
                      NEW_ARRAY,
                      SYNCHRONIZED,
                      WHILE_LOOP,
                      DO_WHILE_LOOP,
                      FOR_LOOP,
                      ENHANCED_FOR_LOOP ->
                      true;
                  default -> Objects.equals(super.scan(tree, null), true);
                };
          }

          @Override
          public Boolean reduce(@Nullable Boolean one, @Nullable Boolean other) {
            return Objects.equals(one, true) || Objects.equals(other, true);
          }
        }.scan(body.code(), null);
    return !works;
  }

  private Set<Outcome> resultsOf(Invoked call) {
    Leaf.Result type =
        new Signatures(workspace)
            .result(Annotations.ACTION, call.method())
            .orElse(Leaf.Result.STATUS);
    if (type == Leaf.Result.NOTHING || (type.isJob() && !type.decides())) {
      return Set.of(Outcome.SUCCESS, Outcome.RUNNING);
    }
    Set<Outcome> possible = EnumSet.noneOf(Outcome.class);
    for (Body body : type.isJob() ? List.<Body>of() : bodiesOf(call).orElse(List.of())) {
      List<Outcome> own =
          proofs.entrySet().stream()
              .filter(proof -> !proof.getValue().doubtsAbout(body).isEmpty())
              .map(Map.Entry::getKey)
              .toList();
      // A body that only throws is yet to be written.
      possible.addAll(own.isEmpty() ? Leaf.ANY_RESULT : own);
    }
    return possible.isEmpty() ? Leaf.ANY_RESULT : Set.copyOf(possible);
  }

  /**
   * All bodies that a call can reach, if they are at hand. A class that can be instantiated is
   * taken to have no subclasses beyond this compilation; an abstract one or an interface is meant
   * to.
   */
  private Optional<List<Body>> bodiesOf(Invoked call) {
    ExecutableElement method = call.method();
    TypeMirror receiver = call.receiver().actualType();
    TypeElement type = (TypeElement) workspace.members().bounds(receiver).get(0).asElement();
    boolean isSealed =
        Callees.isSealed(method.getModifiers()) || type.getModifiers().contains(Modifier.FINAL);
    if (!isSealed
        && (type.getModifiers().contains(Modifier.ABSTRACT) || !workspace.isCompiled(type))) {
      return Optional.empty();
    }
    List<Optional<Body>> bodies = new ArrayList<>(List.of(Body.of(workspace, method)));
    new Overrides(workspace)
        .of(receiver, method)
        .values()
        .forEach(override -> bodies.add(Body.of(workspace, override)));
    if (!isSealed) {
      calls
          .localOverrides(receiver, method)
          .forEach(local -> bodies.add(Optional.of(local.body())));
    }
    return bodies.stream().allMatch(body -> body.map(Body::code).isPresent())
        ? Optional.of(bodies.stream().map(Optional::orElseThrow).toList())
        : Optional.empty();
  }
}
