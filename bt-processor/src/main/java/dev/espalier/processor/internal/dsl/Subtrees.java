package dev.espalier.processor.internal.dsl;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.finding.BuilderMessages;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Options;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.resolve.Application;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Expands calls of subtree methods. Each method is read once for the same arguments. */
final class Subtrees {
  /** Deeper than any tree can be, and well within the stack. */
  private static final int MAX_OPEN_CALLS = 2000;

  private record Expansion(
      ExecutableElement method, List<Value> arguments, @Nullable Binding loop) {}

  private final Evaluator evaluator;
  private final Map<Expansion, Value> expanded = new HashMap<>();
  private final Set<Expansion> open = new LinkedHashSet<>();

  Subtrees(Evaluator evaluator) {
    this.evaluator = evaluator;
  }

  Value call(Application call, List<Value> arguments, Tree at, Frame caller) {
    ExecutableElement method = call.method();
    if (!method.getModifiers().contains(Modifier.STATIC)) {
      throw BuilderMessages.SUBTREE_NOT_STATIC.reject(caller.origin(at), method.getSimpleName());
    }
    List<Value> bound = new ArrayList<>();
    for (VariableElement parameter : method.getParameters()) {
      int index = bound.size();
      TypeMirror type = parameter.asType();
      Value value =
          call.spreads() && index == method.getParameters().size() - 1
              ? new Value.Table(arguments.subList(index, arguments.size()), type, true)
              : arguments.get(index);
      // A lambda is typed where it is written, with the caller's types for the method's variables.
      if (!(value instanceof Value.Data)) {
        value = caller.convert(value, call.inference().substituted(type), at);
      }
      bound.add(caller.convert(value, type, at));
    }
    Value result = expand(method, bound, caller.loop, () -> caller.origin(at));
    return caller.convert(result, call.inference().result(), at);
  }

  Value expand(
      ExecutableElement method,
      List<Value> arguments,
      @Nullable Binding loop,
      Supplier<Origin> at) {
    Expansion expansion = new Expansion(method, arguments, loop);
    Value known = expanded.get(expansion);
    if (known != null) {
      return known;
    } else if (open.contains(expansion)) {
      String cycle =
          open.stream()
              .dropWhile(outer -> !outer.equals(expansion))
              .map(outer -> outer.method().getSimpleName() + " -> ")
              .collect(Collectors.joining());
      throw BuilderMessages.RECURSIVE_SUBTREE.reject(at.get(), cycle + method.getSimpleName());
    } else if (open.size() == MAX_OPEN_CALLS) {
      throw BuilderMessages.CALLS_TOO_DEEP.reject(at.get());
    }
    Workspace workspace = evaluator.workspace;
    TypeElement owner = Members.ownerOf(method);
    workspace.inputs().note(evaluator.destination, List.of(owner), method, false);
    MethodTree tree = workspace.sources().treeOf(method).orElse(null);
    if (tree == null || tree.getBody() == null) {
      throw BuilderMessages.SUBTREE_WITHOUT_SOURCE.reject(
          at.get(), method.getSimpleName(), Options.SOURCES);
    }
    Frame frame = Frame.of(method, evaluator.destination, loop);
    for (int i = 0; i < arguments.size(); i++) {
      TypeMirror type = method.getParameters().get(i).asType();
      frame.declare(tree.getParameters().get(i).getName(), arguments.get(i), type);
    }
    workspace.audit().expectMember(frame.scope(), tree, owner.asType(), List.of(method));
    open.add(expansion);
    int xmlTrees = evaluator.bridge.xml.count();
    Value result =
        evaluator.recovering(() -> new MethodBody(evaluator, frame).resultOf(tree.getBody()));
    Value value = evaluator.recovering(() -> frame.convert(result, method.getReturnType(), tree));
    open.remove(expansion);
    if (evaluator.bridge.xml.count() == xmlTrees) {
      expanded.put(expansion, value);
    }
    return value;
  }
}
