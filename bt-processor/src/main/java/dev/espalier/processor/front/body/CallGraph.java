package dev.espalier.processor.front.body;

import dev.espalier.processor.front.body.CallSites.Site;
import dev.espalier.processor.resolve.Marks;
import dev.espalier.processor.resolve.Members;
import dev.espalier.processor.resolve.Overrides;
import dev.espalier.processor.resolve.Signatures;
import dev.espalier.processor.resolve.Workspace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  private final Workspace workspace;
  private final Signatures signatures;
  private final List<LocalClasses.Method> localMethods = new ArrayList<>();
  private final Map<ExecutableElement, List<Site>> sites = new HashMap<>();
  private final Map<String, List<ExecutableElement>> actionsByName = new HashMap<>();

  CallGraph(Workspace workspace) {
    this.workspace = workspace;
    signatures = new Signatures(workspace);
  }

  void addLocal(List<LocalClasses.Method> methods) {
    localMethods.addAll(methods);
  }

  /** The methods of local classes that may override this one for a receiver of this type. */
  List<LocalClasses.Method> localOverrides(TypeMirror receiver, ExecutableElement method) {
    if (localMethods.isEmpty() || Callees.isSealed(method.getModifiers())) {
      return List.of();
    }
    TypeElement type = (TypeElement) workspace.members().bounds(receiver).get(0).asElement();
    return localMethods.stream()
        .filter(local -> method.getSimpleName().contentEquals(local.body().name()))
        .filter(local -> local.supertypes().isEmpty() || inherits(local, type))
        .toList();
  }

  private boolean inherits(LocalClasses.Method local, TypeElement type) {
    return local.supertypes().stream()
        .anyMatch(parent -> workspace.members().lineage(parent).contains(type));
  }

  boolean isAction(Site site) {
    return Marks.ACTION.isOn(workspace, site.receiver(), site.method());
  }

  /** All that these methods of a type call, and what that calls in turn. */
  List<Reached> from(TypeMirror type, List<ExecutableElement> methods) {
    return reach(methods.stream().flatMap(method -> sitesOf(type, method).stream()).toList());
  }

  /** The same for a lambda or a method reference. */
  List<Reached> from(Body function) {
    return reach(sitesIn(function).stream().map(site -> within(OUTER, site)).toList());
  }

  /** Depth first, so that calls are met in the order in which they are made. */
  private List<Reached> reach(List<Site> firstCalls) {
    List<Reached> all = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    ExecutableElement earlier = null;
    for (Site first : firstCalls) {
      Deque<Site> toVisit = new ArrayDeque<>(List.of(first));
      while (!toVisit.isEmpty()) {
        Site site = toVisit.pop();
        if (seen.add(List.of(site.method(), site.part(), earlier == null))) {
          all.add(new Reached(site, first, earlier));
          for (Map.Entry<TypeElement, ExecutableElement> override :
              overridesOf(site.receiver(), site.method()).entrySet()) {
            Site other = site.reaching(override.getValue(), override.getKey().asType());
            all.add(new Reached(other, first, earlier));
          }
          if (earlier == null && isAction(site)) {
            earlier = site.method();
          }
          List<Site> next = sitesOf(site.receiver(), site.method());
          for (int i = next.size() - 1; i >= 0; i--) {
            toVisit.push(within(site.part(), next.get(i)));
          }
        }
      }
    }
    return all;
  }

  private static Site within(String part, Site site) {
    return part.isEmpty()
        ? site
        : site.on(
            site.part().isEmpty()
                ? part
                : part.contains(".") ? ANY_PART : part + "." + site.part());
  }

  /** A library's method has too many overrides that the call will never reach. */
  private boolean isFollowedInto(TypeMirror receiver, ExecutableElement method) {
    return method.getKind() == ElementKind.METHOD
        && (workspace.isCompiled(Members.ownerOf(method))
            || signatures.role(receiver, method).isPresent());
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
                .flatMap(
                    type ->
                        ElementFilter.methodsIn(workspace.members().declared(type, name)).stream())
                .filter(method -> Marks.ACTION.on(method).isPresent())
                .toList());
  }
}
