package dev.espalier.processor.internal.dsl;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Options;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.resolve.Application;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Scope;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Expands calls of subtree methods. Each method is read once for the same arguments. */
final class Subtrees {
  /** Deeper than any tree can be, and well within the stack. */
  private static final int MAX_OPEN_CALLS = 2000;

  private record Use(ExecutableElement method, List<Value> arguments, @Nullable Binding loop) {}

  private final Evaluator evaluator;
  private final Map<Use, Value> expanded = new HashMap<>();
  private final Set<Use> open = new LinkedHashSet<>();

  Subtrees(Evaluator evaluator) {
    this.evaluator = evaluator;
  }

  Value call(Application call, List<Value> arguments, Tree at, Frame caller) {
    ExecutableElement method = call.method();
    if (!method.getModifiers().contains(Modifier.STATIC)) {
      throw Problem.BAD_SIGNATURE.reject(
          caller.origin(at),
          "The subtree method \"" + method.getSimpleName() + "\" is not static.",
          "make it static; its leaves get the robot as their parameter.");
    }
    Assignments assignments = new Assignments(caller);
    List<Value> bound = new ArrayList<>();
    for (VariableElement parameter : method.getParameters()) {
      int index = bound.size();
      TypeMirror type = parameter.asType();
      Value value =
          call.spreads() && index == method.getParameters().size() - 1
              ? new Value.Several(arguments.subList(index, arguments.size()), type, true)
              : arguments.get(index);
      // A lambda is typed where it is written, with the caller's types for the method's variables.
      if (!(value instanceof Value.Data)) {
        value = assignments.convert(value, call.inference().substituted(type), at);
      }
      bound.add(assignments.convert(value, type, at));
    }
    Value result = expand(method, bound, caller.loop, () -> caller.origin(at));
    return assignments.convert(result, call.inference().result(), at);
  }

  Value expand(
      ExecutableElement method,
      List<Value> arguments,
      @Nullable Binding loop,
      Supplier<Origin> at) {
    Use use = new Use(method, arguments, loop);
    Value known = expanded.get(use);
    if (known != null) {
      return known;
    } else if (open.contains(use)) {
      throw Problem.RECURSIVE_SUBTREE.reject(
          at.get(),
          Stream.concat(open.stream().dropWhile(outer -> !outer.equals(use)), Stream.of(use))
              .map(step -> step.method().getSimpleName())
              .collect(Collectors.joining(" -> ")));
    } else if (open.size() == MAX_OPEN_CALLS) {
      throw Problem.TREE_TOO_LARGE.reject(
          at.get(),
          "Subtree methods call each other more than 2,000 deep; does this recursion end?");
    }
    Workspace workspace = evaluator.workspace;
    workspace.inputs().note(evaluator.destination, List.of(Members.ownerOf(method)), method, false);
    MethodTree tree =
        workspace
            .sources()
            .treeOf(method)
            .filter(found -> found.getBody() != null)
            .orElseThrow(
                () ->
                    Problem.NO_SOURCE.reject(
                        at.get(),
                        '"' + method.getSimpleName().toString() + '"',
                        "keep subtree methods in the module of their tree and build it whole, or compile that part as a tree of its own and use .behavior(..). If the compiler is not javac, name the source root: -A"
                            + Options.SOURCES
                            + "=DIR."));
    Frame frame = new Frame(Scope.of(workspace, method, evaluator.destination).orElseThrow(), loop);
    for (int i = 0; i < arguments.size(); i++) {
      frame.declare(
          tree.getParameters().get(i).getName(),
          arguments.get(i),
          method.getParameters().get(i).asType());
    }
    workspace
        .audit()
        .expectMember(frame.scope(), tree, Members.ownerOf(method).asType(), List.of(method));
    open.add(use);
    int xmlTrees = evaluator.bridge.xml.count();
    Value value =
        evaluator.recovering(
            () ->
                new Assignments(frame)
                    .convert(
                        MethodBody.resultOf(tree.getBody(), frame, evaluator),
                        method.getReturnType(),
                        tree));
    open.remove(use);
    if (evaluator.bridge.xml.count() == xmlTrees) {
      expanded.put(use, value);
    }
    return value;
  }
}
