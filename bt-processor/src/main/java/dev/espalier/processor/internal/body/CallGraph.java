package dev.espalier.processor.internal.body;

import dev.espalier.processor.internal.body.CallSites.Dispatch;
import dev.espalier.processor.internal.body.CallSites.Site;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Overrides;
import dev.espalier.processor.internal.resolve.Signatures;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Follows the calls that the user's code makes, through the source of the compilation. */
final class CallGraph {
  /** The object around a lambda or an anonymous class, which a tree has no name for. */
  private static final String OUTER = "(outer)";

  /** Stands for the path to a part that is too deep to tell, which keeps a recursion finite. */
  private static final String ANY_PART = "..";

  /**
   * A method that is reached.
   *
   * @param site its part is one of the object on which the search began
   * @param first the call by way of which it is reached
   * @param earlier an action that may have been called before it
   */
  record Reached(Site site, Site first, @Nullable ExecutableElement earlier) {}

  /** The code that a call runs. The receiver's type says which overrides that can be. */
  private record CallTarget(ExecutableElement method, String receiver, boolean withOverrides) {
    static CallTarget of(Site site) {
      return new CallTarget(
          site.method(), site.receiver().toString(), site.dispatch() != Dispatch.EXACT);
    }
  }

  private final Workspace workspace;

  private final List<LocalClasses.Method> localMethods = new ArrayList<>();
  private final Map<ExecutableElement, List<Site>> sites = new HashMap<>();
  private final Map<String, List<ExecutableElement>> actionsByName = new HashMap<>();

  CallGraph(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Notes methods that may override an action. It comes before any tree is read. */
  void addLocal(List<LocalClasses.Method> methods) {
    localMethods.addAll(methods);
  }

  /** The methods of local classes that may override this one for a receiver of this type. */
  List<LocalClasses.Method> localOverrides(TypeMirror receiver, ExecutableElement method) {
    if (Callees.isSealed(method.getModifiers())) {
      return List.of();
    }
    return localMethods.stream()
        .filter(local -> method.getSimpleName().contentEquals(local.body().name()))
        .filter(local -> local.supertypes().isEmpty() || inherits(local, classOf(receiver)))
        .toList();
  }

  TypeElement classOf(TypeMirror receiver) {
    return (TypeElement) workspace.members().bounds(receiver).get(0).asElement();
  }

  private boolean inherits(LocalClasses.Method local, TypeElement type) {
    return local.supertypes().stream()
        .anyMatch(parent -> workspace.members().lineage(parent).contains(type));
  }

  boolean isAction(Site site) {
    return Annotations.ACTION.isOn(workspace, site.receiver(), site.method());
  }

  /** All that these methods of a type call, and what that calls in turn. */
  List<Reached> from(TypeMirror type, List<ExecutableElement> methods) {
    return reach(methods.stream().flatMap(method -> sitesOf(type, method).stream()).toList());
  }

  /** The same for a lambda or a method reference. */
  List<Reached> from(Body function) {
    return reach(sitesIn(function).stream().map(site -> within(OUTER, site)).toList());
  }

  private List<Reached> reach(List<Site> firstCalls) {
    List<Reached> all = new ArrayList<>();
    firstCalls.forEach(site -> all.add(new Reached(site, site, null)));
    Map<CallTarget, List<Site>> callees = new HashMap<>();
    Set<List<Object>> seen = new HashSet<>();
    for (int i = 0; i < all.size(); i++) {
      Reached caller = all.get(i);
      CallTarget target = CallTarget.of(caller.site);
      if (seen.add(List.of(target, caller.site.part()))) {
        for (Site site : callees.computeIfAbsent(target, key -> calleesOf(caller.site))) {
          all.add(new Reached(within(caller.site.part(), site), caller.first, null));
        }
      }
    }
    Map<CallTarget, ExecutableElement> late = afterActions(all, callees);
    List<Reached> withOverrides = new ArrayList<>();
    for (Reached each : all) {
      ExecutableElement earlier = late.get(CallTarget.of(each.site));
      withOverrides.add(new Reached(each.site, each.first, earlier));
      if (each.site.dispatch() != Dispatch.EXACT) {
        overridesOf(each.site.receiver(), each.site.method()).entrySet().stream()
            .map(override -> each.site.reaching(override.getValue(), override.getKey().asType()))
            .forEach(site -> withOverrides.add(new Reached(site, each.first, earlier)));
      }
    }
    return withOverrides;
  }

  private List<Site> calleesOf(Site call) {
    return call.dispatch() == Dispatch.EXACT
        ? sitesIn(call.method())
        : sitesOf(call.receiver(), call.method());
  }

  /** For each method that may be called once an action has been, that action. */
  private Map<CallTarget, ExecutableElement> afterActions(
      List<Reached> all, Map<CallTarget, List<Site>> callees) {
    Map<CallTarget, ExecutableElement> acting = new LinkedHashMap<>();
    all.stream()
        .map(Reached::site)
        .filter(this::isAction)
        .forEach(site -> acting.put(CallTarget.of(site), site.method()));
    if (acting.isEmpty()) {
      return Map.of();
    }
    Map<CallTarget, List<CallTarget>> down = new HashMap<>();
    Map<CallTarget, List<CallTarget>> up = new HashMap<>();
    callees.forEach(
        (caller, sites) -> {
          down.put(caller, sites.stream().map(CallTarget::of).toList());
          sites.forEach(
              site ->
                  up.computeIfAbsent(CallTarget.of(site), key -> new ArrayList<>()).add(caller));
        });
    spread(acting, up);
    Map<CallTarget, ExecutableElement> late = new LinkedHashMap<>();
    for (Reached each : all) {
      each.site
          .order()
          .earlier()
          .flatMap(site -> Stream.ofNullable(acting.get(CallTarget.of(site))))
          .findFirst()
          .ifPresent(action -> late.putIfAbsent(CallTarget.of(each.site), action));
    }
    spread(late, down);
    return late;
  }

  /** Gives the value of each method to those that the edges lead to from it. */
  private static void spread(
      Map<CallTarget, ExecutableElement> values, Map<CallTarget, List<CallTarget>> edges) {
    Deque<Map.Entry<CallTarget, ExecutableElement>> toVisit = new ArrayDeque<>(values.entrySet());
    while (!toVisit.isEmpty()) {
      Map.Entry<CallTarget, ExecutableElement> from = toVisit.remove();
      for (CallTarget next : edges.getOrDefault(from.getKey(), List.of())) {
        if (values.putIfAbsent(next, from.getValue()) == null) {
          toVisit.add(Map.entry(next, from.getValue()));
        }
      }
    }
  }

  private static Site within(String part, Site site) {
    if (part.isEmpty() || site.part().isEmpty()) {
      return site.on(part + site.part());
    }
    return site.on(part.contains(".") ? ANY_PART : part + "." + site.part());
  }

  /** A library's method has too many overrides that the call will never reach. */
  private boolean isFollowedInto(TypeMirror receiver, ExecutableElement method) {
    return method.getKind() == ElementKind.METHOD
        && (workspace.isCompiled(Members.ownerOf(method))
            || new Signatures(workspace).role(receiver, method).isPresent());
  }

  private Map<TypeElement, ExecutableElement> overridesOf(
      TypeMirror receiver, ExecutableElement method) {
    return isFollowedInto(receiver, method)
        ? new Overrides(workspace).of(receiver, method)
        : Map.of();
  }

  /** In the method and in its overrides. */
  private List<Site> sitesOf(TypeMirror receiver, ExecutableElement method) {
    List<Site> all = new ArrayList<>(sitesIn(method));
    overridesOf(receiver, method).values().stream()
        .distinct()
        .forEach(override -> all.addAll(sitesIn(override)));
    if (isFollowedInto(receiver, method)) {
      for (LocalClasses.Method local : localOverrides(receiver, method)) {
        for (Site site : local.supertypes().isEmpty() ? List.<Site>of() : sitesIn(local.body())) {
          all.add(inherits(local, Members.ownerOf(site.method())) ? site : within(OUTER, site));
        }
      }
    }
    return all;
  }

  private List<Site> sitesIn(ExecutableElement method) {
    return sites.computeIfAbsent(
        method, key -> Body.of(workspace, key).map(this::sitesIn).orElse(List.of()));
  }

  private List<Site> sitesIn(Body body) {
    return CallSites.in(body, this::actionsNamed);
  }

  private List<ExecutableElement> actionsNamed(String name) {
    return actionsByName.computeIfAbsent(
        name,
        key ->
            workspace.compiledTypes().stream()
                .map(type -> ElementFilter.methodsIn(workspace.members().declared(type, name)))
                .flatMap(List::stream)
                .filter(method -> Annotations.ACTION.on(method).isPresent())
                .toList());
  }
}
