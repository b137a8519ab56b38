package dev.espalier.processor.internal.body;

import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.finding.BodyMessages;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.body.CallGraph.Reached;
import dev.espalier.processor.internal.body.CallSites.Site;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Contracts;
import dev.espalier.processor.internal.resolve.HookFinder;
import dev.espalier.processor.internal.resolve.Invoked;
import dev.espalier.processor.internal.resolve.Overrides;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;

/**
 * Refuses code that a tree runs and that calls an action itself. The tree does not see that call,
 * so the caller must have the action's contracts and hooks as its own.
 */
final class CalledActions {
  /** A method, as the tree knows it. */
  record Caller(TypeMirror receiver, ExecutableElement method) {}

  /**
   * A contract or a hook that is lost.
   *
   * @param kind the contract's attribute, or the hook's annotation
   * @param needed its name, as the caller would write it
   */
  private record Loss(Message message, String kind, String name, String needed) {}

  private final Workspace workspace;
  private final CallGraph calls;
  private final HookFinder hooks;

  CalledActions(Workspace workspace, CallGraph calls) {
    this.workspace = workspace;
    this.calls = calls;
    hooks = new HookFinder(workspace);
  }

  /**
   * For the method, its overrides and its hooks.
   *
   * @param isAction whether it is an action's leaf, which can take on the resources of its parts
   * @return the calls of actions that use such a part
   */
  List<Site> refuseLostContracts(Invoked call, boolean isAction, Supplier<Origin> use) {
    Caller caller = new Caller(call.receiver().actualType(), call.method());
    List<ExecutableElement> start = hooksOf(caller, Annotations.ON_START);
    start.add(caller.method);
    List<Reached> atStart = calls.from(caller.receiver, start);
    List<Reached> atEnd = calls.from(caller.receiver, hooksOf(caller, Annotations.ON_HALT));
    Optional<Finding> lost =
        firstLoss(caller, atStart, false, isAction, use)
            .or(() -> firstLoss(caller, atEnd, true, isAction, use));
    if (lost.isPresent()) {
      throw new Rejection(lost.get());
    }
    return Stream.concat(atStart.stream(), atEnd.stream())
        .map(Reached::site)
        .filter(site -> !site.part().isEmpty() && !site.part().equals(CallSites.NEW))
        .filter(site -> contract(site.receiver(), site.method(), "uses").contains("this"))
        .toList();
  }

  /** What stands against a lambda or a method reference that implements the method. */
  Optional<Finding> against(Caller caller, Body function, Tree at) {
    return firstLoss(caller, calls.from(function), false, false, () -> function.scope().origin(at));
  }

  private List<String> contract(TypeMirror receiver, ExecutableElement action, String attribute) {
    return Contracts.values(Annotations.ACTION.on(workspace, receiver, action), attribute);
  }

  /** The hooks that run at a start, a halt or an end. A halt is an end too. */
  private List<ExecutableElement> hooksOf(Caller caller, Annotations kind) {
    List<ExecutableElement> all = new ArrayList<>(hooks.find(kind, caller.receiver, caller.method));
    if (kind == Annotations.ON_HALT) {
      all.addAll(hooksOf(caller, Annotations.ON_END));
    }
    return all;
  }

  private Optional<Finding> firstLoss(
      Caller caller,
      List<Reached> all,
      boolean inCleanUp,
      boolean takesParts,
      Supplier<Origin> use) {
    for (Reached reached : all) {
      Site callee = reached.site();
      if (!calls.isAction(callee)) {
        continue;
      }
      // The caller's guard held when it started. A halt comes just when it no longer does.
      boolean isLate = inCleanUp || reached.earlier() != null;
      Loss loss =
          lostContract(caller, callee, isLate, takesParts)
              .or(() -> lostHook(caller, callee))
              .orElse(null);
      if (loss != null) {
        Site first = reached.first();
        String after =
            reached.earlier() == null ? "" : " after \"" + reached.earlier().getSimpleName() + '"';
        boolean isGuess = callee.dispatch() == CallSites.Dispatch.GUESS;
        Message message = isGuess ? BodyMessages.guessed(loss.message) : loss.message;
        return Optional.of(
            message.at(
                use.get(),
                loss.kind,
                loss.name,
                callee.method().getSimpleName(),
                caller.method.getSimpleName(),
                inCleanUp ? " in its clean-up" : after,
                first.origin()
                    + (first.at().equals(callee.at()) ? "" : ", then " + callee.origin()),
                loss.needed,
                callee.origin()));
      }
    }
    return Optional.empty();
  }

  private Optional<Loss> lostContract(
      Caller caller, Site callee, boolean isLate, boolean takesParts) {
    for (String attribute : Overrides.NAMING) {
      boolean isGuard = !attribute.equals("uses");
      List<String> own = contract(caller.receiver, caller.method, attribute);
      for (String name : contract(callee.receiver(), callee.method(), attribute)) {
        // A part's condition, and the part as a resource, go by other names from here.
        boolean isOfPart =
            !callee.part().isEmpty()
                && (isGuard
                    ? Contracts.belongsTo(workspace, callee.receiver(), name)
                    : name.equals("this"));
        boolean isTakenOn =
            isOfPart && !isGuard && (takesParts || callee.part().equals(CallSites.NEW));
        String needed = isOfPart ? callee.part() + "." + name : name;
        if (isGuard && isLate) {
          return Optional.of(new Loss(BodyMessages.CALL_LOSES_CONTRACT, attribute, name, needed));
        } else if (!isTakenOn && !name.equals(Contracts.NOTHING) && !own.contains(needed)) {
          boolean canBeStated =
              !isOfPart
                  || (isGuard
                      && needed.matches("\\w+(\\.\\w+)*")
                      && Contracts.belongsTo(workspace, caller.receiver, needed));
          Message message =
              canBeStated ? BodyMessages.CALLER_LACKS_CONTRACT : BodyMessages.CALL_LOSES_CONTRACT;
          return Optional.of(new Loss(message, attribute, name, needed));
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Loss> lostHook(Caller caller, Site callee) {
    for (Annotations kind : Annotations.HOOKS) {
      for (ExecutableElement hook : hooks.find(kind, callee.receiver(), callee.method())) {
        List<ExecutableElement> own = hooksOf(caller, kind);
        boolean runs =
            (callee.part().isEmpty() && own.contains(hook))
                || calls.from(caller.receiver, own).stream()
                    .map(Reached::site)
                    .filter(site -> site.part().equals(callee.part()))
                    .map(site -> workspace.members().withOverridden(site.receiver(), site.method()))
                    .anyMatch(methods -> methods.contains(hook));
        if (!runs) {
          String name = hook.getSimpleName().toString();
          return Optional.of(new Loss(BodyMessages.CALLER_LACKS_HOOK, kind.written(), name, name));
        }
      }
    }
    return Optional.empty();
  }
}
