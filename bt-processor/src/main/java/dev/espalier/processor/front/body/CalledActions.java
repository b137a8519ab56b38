package dev.espalier.processor.front.body;

import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.front.body.CallSites.Site;
import dev.espalier.processor.model.Origin;
import dev.espalier.processor.resolve.Contracts;
import dev.espalier.processor.resolve.HookFinder;
import dev.espalier.processor.resolve.Invoked;
import dev.espalier.processor.resolve.Marks;
import dev.espalier.processor.resolve.Members;
import dev.espalier.processor.resolve.Overrides;
import dev.espalier.processor.resolve.Signatures;
import dev.espalier.processor.resolve.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;

/**
 * Refuses a leaf whose code calls an action itself. The tree does not see that call, so the leaf
 * must have the other action's contracts and hooks as its own.
 */
final class CalledActions {
  /** Stands for the path to a part that is too deep to tell, which keeps a recursion finite. */
  private static final String ANY_PART = "..";

  /** A method that is reached, on a part of the leaf's receiver, by way of the first call. */
  private record Reached(Site site, String part, Site first) {}

  private final Workspace workspace;
  private final Signatures signatures;
  private final HookFinder hooks;
  private final Overrides overrides;
  private final Map<ExecutableElement, List<Site>> sites = new HashMap<>();

  CalledActions(Workspace workspace) {
    this.workspace = workspace;
    signatures = new Signatures(workspace);
    hooks = new HookFinder(workspace);
    overrides = new Overrides(workspace);
  }

  void refuseLostContracts(Invoked leaf, Supplier<Origin> use) {
    TypeMirror type = leaf.receiver().actualType();
    List<ExecutableElement> code = new ArrayList<>(List.of(leaf.method()));
    Marks.HOOKS.forEach(mark -> code.addAll(hooks.find(mark, type, leaf.method())));
    for (Reached reached : reach(type, code)) {
      Site callee = reached.site;
      if (signatures.role(callee.receiver(), callee.method()).equals(Optional.of(Marks.ACTION))) {
        Optional<Map.Entry<String, String>> lost =
            lostContract(leaf, reached).or(() -> lostHook(leaf, reached));
        if (lost.isPresent()) {
          Site first = reached.first;
          throw Problem.CONTRACT_LOST.reject(
              use.get(),
              lost.get().getKey(),
              callee.method().getSimpleName(),
              '"'
                  + leaf.name()
                  + "\" calls it itself ("
                  + first.scope().origin(first.at())
                  + "), where the tree cannot see it",
              "give \""
                  + callee.method().getSimpleName()
                  + "\" a leaf of its own"
                  + lost.get().getValue()
                  + ".");
        }
      }
    }
  }

  /** What is lost, and the rest of the advice. */
  private Optional<Map.Entry<String, String>> lostContract(Invoked leaf, Reached reached) {
    Site callee = reached.site;
    List<AnnotationMirror> theirs = Marks.ACTION.on(workspace, callee.receiver(), callee.method());
    List<AnnotationMirror> own =
        Marks.ACTION.on(workspace, leaf.receiver().actualType(), leaf.method());
    for (String attribute : Overrides.NAMING) {
      for (String name : Contracts.values(theirs, attribute)) {
        // A part's condition, and the part as a resource, go by other names from here.
        boolean isOfPart =
            !reached.part.isEmpty()
                && (attribute.equals("uses")
                    ? name.equals("this")
                    : !workspace
                        .members()
                        .all(callee.receiver(), name.replaceFirst("\\..*", ""))
                        .isEmpty());
        String needed = isOfPart ? reached.part + "." + name : name;
        if (!name.equals(Contracts.NOTHING) && !Contracts.values(own, attribute).contains(needed)) {
          boolean canBeStated =
              !isOfPart || (!attribute.equals("uses") && needed.matches("\\w+(\\.\\w+)*"));
          return Optional.of(
              Map.entry(
                  attribute + " = \"" + name + '"',
                  canBeStated
                      ? ", or make \""
                          + leaf.name()
                          + "\" an @Action with "
                          + attribute
                          + " = \""
                          + needed
                          + '"'
                      : ""));
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Map.Entry<String, String>> lostHook(Invoked leaf, Reached reached) {
    TypeMirror type = leaf.receiver().actualType();
    for (Marks mark : Marks.HOOKS) {
      for (ExecutableElement hook :
          hooks.find(mark, reached.site.receiver(), reached.site.method())) {
        List<ExecutableElement> own = new ArrayList<>(hooks.find(mark, type, leaf.method()));
        if (mark == Marks.ON_HALT) {
          own.addAll(hooks.find(Marks.ON_END, type, leaf.method()));
        }
        boolean runs =
            (reached.part.isEmpty() && own.contains(hook))
                || reach(type, own).stream()
                    .anyMatch(
                        other ->
                            other.part.equals(reached.part)
                                && workspace
                                    .members()
                                    .withOverridden(other.site.receiver(), other.site.method())
                                    .contains(hook));
        if (!runs) {
          return Optional.of(
              Map.entry(
                  mark.written() + " hook \"" + hook.getSimpleName() + '"',
                  ", or give \""
                      + leaf.name()
                      + "\" an "
                      + mark.written()
                      + " hook that is or calls \""
                      + hook.getSimpleName()
                      + '"'));
        }
      }
    }
    return Optional.empty();
  }

  /** All that these methods of a type call, and what that calls in turn. */
  private List<Reached> reach(TypeMirror type, List<ExecutableElement> methods) {
    List<Reached> all = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    Consumer<Reached> add =
        reached -> {
          if (seen.add(List.of(reached.site.method(), reached.part))) {
            all.add(reached);
          }
        };
    methods.forEach(
        method ->
            sitesOf(type, method)
                .forEach(site -> add.accept(new Reached(site, site.part(), site))));
    for (int i = 0; i < all.size(); i++) {
      Reached caller = all.get(i);
      for (Site site : sitesOf(caller.site.receiver(), caller.site.method())) {
        String part =
            caller.part.isEmpty()
                ? site.part()
                : site.part().isEmpty()
                    ? caller.part
                    : caller.part.contains(".") ? ANY_PART : caller.part + "." + site.part();
        add.accept(new Reached(site, part, caller.first));
      }
    }
    return all;
  }

  /** In the method and, unless it is a library's, in its overrides. */
  private List<Site> sitesOf(TypeMirror receiver, ExecutableElement method) {
    Stream<ExecutableElement> others =
        workspace.isCompiled(Members.ownerOf(method))
                || signatures.role(receiver, method).isPresent()
            ? overrides.of(receiver, method).values().stream()
            : Stream.empty();
    return Stream.concat(Stream.of(method), others)
        .flatMap(
            each ->
                sites
                    .computeIfAbsent(
                        each, key -> Body.of(workspace, key).map(CallSites::in).orElse(List.of()))
                    .stream())
        .toList();
  }
}
