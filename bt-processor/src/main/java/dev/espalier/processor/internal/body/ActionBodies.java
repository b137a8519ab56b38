package dev.espalier.processor.internal.body;

import com.sun.source.tree.Tree;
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
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Binds leaves with what the bodies of their methods tell. */
public final class ActionBodies {
  /** The syntax that calls, allocates, waits or loops. */
  private static final Set<Tree.Kind> WORK =
      EnumSet.of(
          Tree.Kind.METHOD_INVOCATION,
          Tree.Kind.NEW_CLASS,
          Tree.Kind.NEW_ARRAY,
          Tree.Kind.SYNCHRONIZED,
          Tree.Kind.WHILE_LOOP,
          Tree.Kind.DO_WHILE_LOOP,
          Tree.Kind.FOR_LOOP,
          Tree.Kind.ENHANCED_FOR_LOOP);

  private final Workspace workspace;
  private final Map<Outcome, RunningProof> proofs = new EnumMap<>(Outcome.class);
  private final Map<List<Element>, Set<Outcome>> results = new HashMap<>();
  private final Map<List<Object>, List<CallSites.Site>> partsUsed = new HashMap<>();
  final CalledActions calledActions;
  final CallGraph calls;

  ActionBodies(Workspace workspace) {
    this.workspace = workspace;
    calls = new CallGraph(workspace);
    calledActions = new CalledActions(workspace, calls);
  }

  /** The leaf for a call of an annotated method. */
  public Leaf bind(
      LeafBinder binder,
      Annotations role,
      Invoked call,
      boolean throwsChecked,
      Supplier<Origin> use) {
    if (role == Annotations.ACTION) {
      Leaf action = binder.bind(role, call, throwsChecked, resultsOf(call), use);
      return withParts(binder, action, call, use);
    }
    Leaf leaf = binder.bind(role, call, throwsChecked, Leaf.ANY_RESULT, use);
    checkCall(call, use);
    return leaf;
  }

  /** An action's leaf, as a user also of the parts whose actions its code calls. */
  public Leaf withParts(LeafBinder binder, Leaf action, Invoked call, Supplier<Origin> use) {
    Leaf leaf = action;
    for (CallSites.Site site : check(call, true, use)) {
      leaf = binder.usingPart(leaf, call, site.part(), site.receiver());
    }
    return leaf;
  }

  /** Refuses a call by the tree, other than an action's, that reaches an action unseen. */
  public void checkCall(Invoked call, Supplier<Origin> use) {
    check(call, false, use);
  }

  private List<CallSites.Site> check(Invoked call, boolean isAction, Supplier<Origin> use) {
    return partsUsed.computeIfAbsent(
        List.of(keyOf(call), isAction),
        key -> {
          new Overrides(workspace).refuseLostContracts(Annotations.ACTION, call, use);
          return calledActions.refuseLostContracts(call, isAction, use);
        });
  }

  private List<Element> keyOf(Invoked call) {
    return List.of(call.method(), calls.classOf(call.receiver().actualType()));
  }

  /** What a method can return when it is called on this receiver. */
  public Set<Outcome> outcomes(Typed receiver, ExecutableElement method) {
    if (method.getReturnType().getKind() == TypeKind.VOID) {
      return Set.of(Outcome.SUCCESS);
    } else if (Annotations.CONDITION.isOn(workspace, receiver.type(), method)) {
      return Set.of(Outcome.SUCCESS, Outcome.FAILURE);
    }
    Invoked call = new Invoked(method, receiver, List.of(), List.of(), receiver, null);
    Set<Outcome> possible = EnumSet.copyOf(resultsOf(call));
    if (method.getReturnType().getKind() == TypeKind.BOOLEAN) {
      possible.remove(Outcome.RUNNING);
    }
    return possible;
  }

  /** Whether this very body, if it is at hand, may return RUNNING. */
  public boolean mayRun(ExecutableElement action) {
    return Body.of(workspace, action).filter(body -> mayReturn(body, Outcome.RUNNING)).isPresent();
  }

  private boolean mayReturn(Body body, Outcome result) {
    // No audit: the generated code checks the one result that it relies on.
    RunningProof proof =
        proofs.computeIfAbsent(result, key -> new RunningProof(workspace, null, result));
    return !proof.reasonsIn(body).isEmpty();
  }

  /** Whether a method only reads and computes, in a time that no budget need count. */
  public boolean isTrivial(Invoked call) {
    if (Calls.isPure(workspace, call.method())) {
      return true;
    }
    List<Body> bodies = bodiesOf(call);
    return !bodies.isEmpty()
        && bodies.stream()
            .flatMap(body -> Syntax.parts(body.code()).stream())
            .noneMatch(part -> WORK.contains(part.getKind()));
  }

  private Set<Outcome> resultsOf(Invoked call) {
    return results.computeIfAbsent(keyOf(call), key -> findResults(call));
  }

  private Set<Outcome> findResults(Invoked call) {
    Leaf.Result type =
        new Signatures(workspace)
            .result(Annotations.ACTION, call.method())
            .orElse(Leaf.Result.STATUS);
    if (type == Leaf.Result.NOTHING || (type.isJob() && !type.decides())) {
      return Set.of(Outcome.SUCCESS, Outcome.RUNNING);
    }
    Set<Outcome> possible = EnumSet.noneOf(Outcome.class);
    for (Body body : type.isJob() ? List.<Body>of() : bodiesOf(call)) {
      List<Outcome> own = Leaf.ANY_RESULT.stream().filter(each -> mayReturn(body, each)).toList();
      // A body that only throws is yet to be written.
      possible.addAll(own.isEmpty() ? Leaf.ANY_RESULT : own);
    }
    return possible.isEmpty() ? Leaf.ANY_RESULT : Set.copyOf(possible);
  }

  /**
   * All bodies that a call can reach, or none unless all are at hand. A class that can be
   * instantiated is taken to have no subclasses beyond this compilation; an abstract one or an
   * interface is meant to.
   */
  private List<Body> bodiesOf(Invoked call) {
    ExecutableElement method = call.method();
    TypeMirror receiver = call.receiver().actualType();
    TypeElement type = calls.classOf(receiver);
    boolean isSealed =
        Callees.isSealed(method.getModifiers()) || type.getModifiers().contains(Modifier.FINAL);
    if (!isSealed
        && (type.getModifiers().contains(Modifier.ABSTRACT) || !workspace.isCompiled(type))) {
      return List.of();
    }
    List<ExecutableElement> methods = new ArrayList<>(List.of(method));
    methods.addAll(new Overrides(workspace).of(receiver, method).values());
    List<Body> bodies = new ArrayList<>();
    methods.forEach(each -> Body.of(workspace, each).ifPresent(bodies::add));
    boolean haveSource = bodies.size() == methods.size();
    if (!isSealed) {
      calls.localOverrides(receiver, method).forEach(local -> bodies.add(local.body()));
    }
    return haveSource && bodies.stream().allMatch(body -> body.code() != null) ? bodies : List.of();
  }
}
