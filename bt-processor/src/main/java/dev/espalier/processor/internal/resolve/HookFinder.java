package dev.espalier.processor.internal.resolve;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** Finds the hooks of long actions. */
public final class HookFinder {
  private final Workspace workspace;
  private final Signatures signatures;
  private final Map<TypeElement, Map<String, List<ExecutableElement>>> byTarget = new HashMap<>();

  public HookFinder(Workspace workspace) {
    this.workspace = workspace;
    signatures = new Signatures(workspace);
  }

  /** The hooks of a call, as the generated class will call them. */
  Leaf.Hooks of(Invoked action, Destination destination, Supplier<Origin> use) {
    return new Leaf.Hooks(
        of(Annotations.ON_START, action, destination, use),
        of(Annotations.ON_HALT, action, destination, use),
        of(Annotations.ON_END, action, destination, use));
  }

  private List<Leaf.Hook> of(
      Annotations mark, Invoked action, Destination destination, Supplier<Origin> use) {
    TypeMirror type = action.receiver().actualType();
    List<ExecutableElement> found = find(mark, type, action.method());
    if (!action.isStatic()) {
      refuseUnseen(mark, type, action, found, use);
    }
    return found.stream().map(hook -> hook(type, hook, destination, use)).toList();
  }

  /**
   * A tree knows only the declared type of a receiver, and would pass over a subclass's own hook.
   */
  private void refuseUnseen(
      Annotations mark,
      TypeMirror type,
      Invoked action,
      List<ExecutableElement> found,
      Supplier<Origin> use) {
    TypeElement declared =
        (TypeElement)
            workspace.members().boundWith(type, action.method()).orElseThrow().asElement();
    for (TypeElement heir : workspace.heirsOf(declared)) {
      for (ExecutableElement hook : find(mark, heir.asType(), action.method())) {
        if (Collections.disjoint(found, workspace.members().withOverridden(heir.asType(), hook))) {
          throw JavaMessages.SUBTYPE_ADDS_HOOK.reject(
              use.get(),
              mark.written(),
              hook.getSimpleName(),
              heir.getSimpleName(),
              declared.getSimpleName());
        }
      }
    }
  }

  /** The hooks of one kind that a type has for an action. */
  public List<ExecutableElement> find(Annotations mark, TypeMirror type, ExecutableElement action) {
    String name = action.getSimpleName().toString();
    List<ExecutableElement> found = new ArrayList<>();
    for (DeclaredType bound : workspace.members().bounds(type)) {
      List<TypeElement> lineage =
          new ArrayList<>(workspace.members().lineage((TypeElement) bound.asElement()));
      Collections.reverse(lineage);
      for (TypeElement owner : lineage) {
        for (ExecutableElement hook : declared(owner).getOrDefault(name, List.of())) {
          boolean names =
              mark.on(hook)
                  .filter(annotation -> Annotations.values(annotation, "value").contains(name))
                  .isPresent();
          if (names
              && fits(type, hook, action)
              && Collections.disjoint(found, workspace.members().withOverridden(type, hook))) {
            found.add(hook);
          }
        }
      }
    }
    return found;
  }

  private Leaf.Hook hook(
      TypeMirror type, ExecutableElement declared, Destination destination, Supplier<Origin> use) {
    ExecutableElement hook = workspace.members().withOverridden(type, declared).get(0);
    destination.requireAccess(hook, () -> workspace.originOf(hook).orElseGet(use));
    // A public class can inherit a static hook from one that is not.
    TypeElement home =
        destination.canAccess(Members.ownerOf(hook))
            ? Members.ownerOf(hook)
            : (TypeElement) workspace.members().boundWith(type, hook).orElseThrow().asElement();
    TypeName staticOwner =
        hook.getModifiers().contains(Modifier.STATIC) ? ClassName.get(home) : null;
    return new Leaf.Hook(
        hook.getSimpleName().toString(),
        staticOwner,
        !hook.getParameters().isEmpty(),
        signatures.throwsChecked(hook));
  }

  private Map<String, List<ExecutableElement>> declared(TypeElement owner) {
    return byTarget.computeIfAbsent(
        owner,
        key -> {
          Map<String, List<ExecutableElement>> hooks = new HashMap<>();
          for (ExecutableElement method : ElementFilter.methodsIn(owner.getEnclosedElements())) {
            Annotations.HOOKS.stream()
                .flatMap(mark -> mark.on(method).stream())
                .flatMap(annotation -> Annotations.values(annotation, "value").stream())
                .distinct()
                .forEach(
                    target -> hooks.computeIfAbsent(target, name -> new ArrayList<>()).add(method));
          }
          return hooks;
        });
  }

  /** Whether the hook can serve this overload of its action. */
  public boolean fits(TypeMirror type, ExecutableElement hook, ExecutableElement action) {
    if (action.getModifiers().contains(Modifier.STATIC)
        && !hook.getModifiers().contains(Modifier.STATIC)) {
      return false;
    }
    List<? extends TypeMirror> taken =
        ((ExecutableType) workspace.members().typeOf(type, hook)).getParameterTypes();
    List<? extends TypeMirror> given =
        ((ExecutableType) workspace.members().typeOf(type, action)).getParameterTypes();
    Types types = workspace.types();
    return taken.isEmpty()
        || (taken.size() == given.size()
            && IntStream.range(0, taken.size())
                .allMatch(
                    i ->
                        types.isSameType(
                            types.erasure(taken.get(i)), types.erasure(given.get(i)))));
  }
}
