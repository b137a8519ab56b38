package dev.espalier.processor.internal.resolve;

import static dev.espalier.processor.internal.resolve.Mirrors.nameOf;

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
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Finds the hooks of long actions. */
public final class HookFinder {
  private final Workspace workspace;
  private final Members members;
  private final Map<TypeElement, Map<String, List<ExecutableElement>>> byTarget = new HashMap<>();

  public HookFinder(Workspace workspace) {
    this.workspace = workspace;
    members = workspace.members();
  }

  /** The hooks of a call, as the generated class will call them. */
  Leaf.Hooks of(Invoked action, Destination destination, Supplier<Origin> use) {
    return new Leaf.Hooks(
        of(Annotations.ON_START, action, destination, use),
        of(Annotations.ON_HALT, action, destination, use),
        of(Annotations.ON_END, action, destination, use));
  }

  private List<Leaf.Hook> of(
      Annotations kind, Invoked action, Destination destination, Supplier<Origin> use) {
    TypeMirror type = action.receiver().actualType();
    List<ExecutableElement> found = find(kind, type, action.method());
    if (!action.isStatic()) {
      refuseUnseen(kind, action, found, use);
    }
    return found.stream().map(hook -> hook(type, hook, destination, use)).toList();
  }

  /** A tree knows only a receiver's declared type, and would pass over a subclass's own hook. */
  private void refuseUnseen(
      Annotations kind, Invoked action, List<ExecutableElement> found, Supplier<Origin> use) {
    TypeElement declared = members.classWith(action.receiver().actualType(), action.method());
    for (TypeElement subtype : workspace.subtypesOf(declared)) {
      for (ExecutableElement hook : find(kind, subtype.asType(), action.method())) {
        if (Collections.disjoint(found, members.withOverridden(subtype.asType(), hook))) {
          throw JavaMessages.SUBTYPE_ADDS_HOOK.reject(
              use.get(), kind.written(), nameOf(hook), nameOf(subtype), nameOf(declared));
        }
      }
    }
  }

  /** The hooks of one kind that a type has for an action. */
  public List<ExecutableElement> find(Annotations kind, TypeMirror type, ExecutableElement action) {
    String name = nameOf(action);
    List<ExecutableElement> found = new ArrayList<>();
    for (DeclaredType bound : members.bounds(type)) {
      List<TypeElement> lineage = new ArrayList<>(members.lineage(Mirrors.classOf(bound)));
      Collections.reverse(lineage);
      for (TypeElement owner : lineage) {
        for (ExecutableElement hook :
            byTarget.computeIfAbsent(owner, HookFinder::declared).getOrDefault(name, List.of())) {
          if (kind.valuesOn(hook, "value").contains(name)
              && fits(type, hook, action)
              && Collections.disjoint(found, members.withOverridden(type, hook))) {
            found.add(hook);
          }
        }
      }
    }
    return found;
  }

  private Leaf.Hook hook(
      TypeMirror type, ExecutableElement declared, Destination destination, Supplier<Origin> use) {
    ExecutableElement hook = members.withOverridden(type, declared).get(0);
    destination.requireAccess(hook, () -> workspace.originOf(hook).orElseGet(use));
    // A public class can inherit a static hook from one that is not.
    TypeElement owner = Members.ownerOf(hook);
    TypeElement home = destination.canAccess(owner) ? owner : members.classWith(type, hook);
    TypeName staticOwner = Mirrors.isStatic(hook) ? ClassName.get(home) : null;
    boolean throwsChecked = new Signatures(workspace).throwsChecked(hook);
    return new Leaf.Hook(nameOf(hook), staticOwner, !hook.getParameters().isEmpty(), throwsChecked);
  }

  /** The hooks that a type itself declares, by the names of their actions. */
  private static Map<String, List<ExecutableElement>> declared(TypeElement owner) {
    Map<String, List<ExecutableElement>> hooks = new HashMap<>();
    for (ExecutableElement method : ElementFilter.methodsIn(owner.getEnclosedElements())) {
      Annotations.HOOKS.stream()
          .flatMap(kind -> kind.valuesOn(method, "value").stream())
          .distinct()
          .forEach(target -> hooks.computeIfAbsent(target, name -> new ArrayList<>()).add(method));
    }
    return hooks;
  }

  /** Whether the hook can serve this overload of its action. */
  public boolean fits(TypeMirror type, ExecutableElement hook, ExecutableElement action) {
    if (Mirrors.isStatic(action) && !Mirrors.isStatic(hook)) {
      return false;
    }
    List<? extends TypeMirror> taken = members.signatureOf(type, hook).getParameterTypes();
    List<? extends TypeMirror> given = members.signatureOf(type, action).getParameterTypes();
    return taken.isEmpty()
        || (taken.size() == given.size()
            && IntStream.range(0, taken.size())
                .allMatch(i -> workspace.haveSameErasure(taken.get(i), given.get(i))));
  }
}
