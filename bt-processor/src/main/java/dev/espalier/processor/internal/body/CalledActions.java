package dev.espalier.processor.internal.body;

import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.body.CallGraph.Reached;
import dev.espalier.processor.internal.body.CallSites.Site;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Contracts;
import dev.espalier.processor.internal.resolve.HookFinder;
import dev.espalier.processor.internal.resolve.Overrides;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Refuses code that a tree runs and that calls an action itself. The tree does not see that call,
 * so the caller must have the action's contracts and hooks as its own.
 */
final class CalledActions {
  /** A method, as the tree knows it. */
  record Caller(TypeMirror receiver, ExecutableElement method) {
    String quoted() {
      return "\"" + method.getSimpleName() + '"';
    }
  }

  /** What is lost, and another way to keep it than a leaf of its own, if there is one. */
  private record Loss(String what, @Nullable String remedy) {}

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
  List<Site> refuseLostContracts(Caller caller, boolean isAction, Supplier<Origin> use) {
    List<ExecutableElement> start = new ArrayList<>(hooksOf(caller, Annotations.ON_START));
    start.add(caller.method);
    List<ExecutableElement> cleanUp = new ArrayList<>(hooksOf(caller, Annotations.ON_HALT));
    cleanUp.addAll(hooksOf(caller, Annotations.ON_END));
    List<Reached> atStart = calls.from(caller.receiver, start);
    List<Reached> atEnd = calls.from(caller.receiver, cleanUp);
    refuse(caller, atStart, false, isAction, use);
    refuse(caller, atEnd, true, isAction, use);
    return Stream.concat(atStart.stream(), atEnd.stream())
        .map(Reached::site)
        .filter(site -> !site.part().isEmpty() && !site.part().equals(CallSites.NEW))
        .filter(site -> Contracts.values(annotationsOf(site), "uses").contains("this"))
        .toList();
  }

  /** For a lambda or a method reference that implements the method. */
  void refuseLostContracts(Caller caller, Body function, Supplier<Origin> use) {
    refuse(caller, calls.from(function), false, false, use);
  }

  private List<AnnotationMirror> annotationsOf(Site call) {
    return Annotations.ACTION.on(workspace, call.receiver(), call.method());
  }

  private List<ExecutableElement> hooksOf(Caller caller, Annotations mark) {
    return hooks.find(mark, caller.receiver, caller.method);
  }

  private void refuse(
      Caller caller,
      List<Reached> all,
      boolean inCleanUp,
      boolean takesParts,
      Supplier<Origin> use) {
    for (Reached reached : all) {
      Site callee = reached.site();
      Loss loss =
          calls.isAction(callee)
              ? lostContract(caller, reached, inCleanUp, takesParts)
                  .or(() -> lostHook(caller, callee))
                  .orElse(null)
              : null;
      if (loss != null) {
        Site first = reached.first();
        String when =
            inCleanUp
                ? " in its clean-up"
                : reached.earlier() == null
                    ? ""
                    : " after \"" + reached.earlier().getSimpleName() + '"';
        throw Problem.CONTRACT_LOST.reject(
            use.get(),
            loss.what,
            callee.method().getSimpleName(),
            caller.quoted()
                + " can call it itself"
                + when
                + " ("
                + first.scope().origin(first.at())
                + (first.at().equals(callee.at())
                    ? ""
                    : ", then " + callee.scope().origin(callee.at()))
                + "), where the tree cannot see it",
            "give \""
                + callee.method().getSimpleName()
                + "\" a leaf of its own"
                + (loss.remedy == null ? "" : ", " + loss.remedy)
                + ", or move the code that both need into a plain method."
                + (callee.dispatch() == CallSites.Dispatch.GUESS
                    ? " If the call at "
                        + callee.scope().origin(callee.at())
                        + " is of another method, put its receiver in a variable with a written type."
                    : ""));
      }
    }
  }

  private Optional<Loss> lostContract(
      Caller caller, Reached reached, boolean inCleanUp, boolean takesParts) {
    Site callee = reached.site();
    List<AnnotationMirror> theirs = annotationsOf(callee);
    List<AnnotationMirror> own = Annotations.ACTION.on(workspace, caller.receiver, caller.method);
    for (String attribute : Overrides.NAMING) {
      boolean isGuard = !attribute.equals("uses");
      // The caller's guard held when it started. A halt comes just when it no longer does.
      boolean isOutdated = isGuard && (inCleanUp || reached.earlier() != null);
      for (String name : Contracts.values(theirs, attribute)) {
        // A part's condition, and the part as a resource, go by other names from here.
        boolean isOfPart =
            !callee.part().isEmpty()
                && (isGuard
                    ? Contracts.belongsTo(workspace, callee.receiver(), name)
                    : name.equals("this"));
        if (isOfPart && !isGuard && (takesParts || callee.part().equals(CallSites.NEW))) {
          continue;
        }
        String needed = isOfPart ? callee.part() + "." + name : name;
        if (isOutdated
            || (!name.equals(Contracts.NOTHING)
                && !Contracts.values(own, attribute).contains(needed))) {
          boolean canBeStated =
              !isOutdated
                  && (!isOfPart
                      || (isGuard
                          && needed.matches("\\w+(\\.\\w+)*")
                          && Contracts.belongsTo(workspace, caller.receiver, needed)));
          return Optional.of(
              new Loss(
                  attribute + " = \"" + name + '"',
                  canBeStated
                      ? "make "
                          + caller.quoted()
                          + " an @Action with "
                          + attribute
                          + " = \""
                          + needed
                          + '"'
                      : null));
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Loss> lostHook(Caller caller, Site callee) {
    for (Annotations mark : Annotations.HOOKS) {
      for (ExecutableElement hook : hooks.find(mark, callee.receiver(), callee.method())) {
        List<ExecutableElement> own = new ArrayList<>(hooksOf(caller, mark));
        if (mark == Annotations.ON_HALT) {
          own.addAll(hooksOf(caller, Annotations.ON_END));
        }
        boolean runs =
            (callee.part().isEmpty() && own.contains(hook))
                || calls.from(caller.receiver, own).stream()
                    .map(Reached::site)
                    .anyMatch(
                        other ->
                            other.part().equals(callee.part())
                                && workspace
                                    .members()
                                    .withOverridden(other.receiver(), other.method())
                                    .contains(hook));
        if (!runs) {
          String name = "\"" + hook.getSimpleName() + '"';
          return Optional.of(
              new Loss(
                  mark.written() + " hook " + name,
                  "give "
                      + caller.quoted()
                      + " an "
                      + mark.written()
                      + " hook that is or calls "
                      + name));
        }
      }
    }
    return Optional.empty();
  }
}
