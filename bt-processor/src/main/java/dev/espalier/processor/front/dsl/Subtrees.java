package dev.espalier.processor.front.dsl;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.model.Library;
import dev.espalier.processor.model.Options;
import dev.espalier.processor.model.Origin;
import dev.espalier.processor.resolve.Operators;
import dev.espalier.processor.resolve.Overloads;
import dev.espalier.processor.resolve.Scope;
import dev.espalier.processor.resolve.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Expands calls of subtree methods. Each method is read once for the same arguments. */
final class Subtrees {
  private record Use(ExecutableElement method, List<Value> arguments) {}

  private final Evaluator evaluator;
  private final Map<Use, Value> expanded = new HashMap<>();
  private final Set<ExecutableElement> open = new LinkedHashSet<>();

  Subtrees(Evaluator evaluator) {
    this.evaluator = evaluator;
  }

  Value call(List<ExecutableElement> overloads, List<Value> arguments, Tree at, Frame caller) {
    if (arguments.stream().anyMatch(Value.Broken.class::isInstance)) {
      throw new KnockOn();
    }
    ExecutableElement method = choose(overloads, arguments, at, caller);
    if (!method.getModifiers().contains(Modifier.STATIC)) {
      throw Problem.BAD_SIGNATURE.reject(
          caller.origin(at),
          "The subtree method \"" + method.getSimpleName() + "\" is not static.",
          "make it static; its leaves get the robot as their parameter.");
    }
    List<Value> bound = new ArrayList<>();
    for (VariableElement parameter : method.getParameters()) {
      int index = bound.size();
      boolean collects =
          method.isVarArgs()
              && index == method.getParameters().size() - 1
              && !(arguments.size() == index + 1 && arguments.get(index) instanceof Value.Several);
      bound.add(
          converted(
              collects
                  ? new Value.Several(arguments.subList(index, arguments.size()))
                  : arguments.get(index),
              parameter.asType(),
              at,
              caller));
    }
    return expand(method, bound, () -> caller.origin(at));
  }

  /** The value as a variable of this type holds it. */
  static Value converted(Value value, TypeMirror type, Tree at, Frame frame) {
    if (value instanceof Value.Data data) {
      Operators operators = new Operators(frame.scope());
      // A loop over List.of(1, 2) may name its items Integer, and boxes nothing.
      boolean staysPlain =
          data.typed().isPrimitive()
              && !type.getKind().isPrimitive()
              && operators.unboxed(type) == data.typed().type().getKind();
      return staysPlain ? value : new Value.Data(operators.assign(data.typed(), type, at));
    } else if (value instanceof Value.Several several && type instanceof ArrayType array) {
      return new Value.Several(
          several.values().stream()
              .map(item -> converted(item, array.getComponentType(), at, frame))
              .toList());
    } else if (value instanceof Value.Builder builder
        && type instanceof DeclaredType declared
        && declared.getTypeArguments().size() == 1) {
      TypeMirror robot = declared.getTypeArguments().get(0);
      return robot.getKind() != TypeKind.WILDCARD
          ? new Value.Builder(builder.robot().seenAs(robot))
          : value;
    }
    return value;
  }

  Value expand(ExecutableElement method, List<Value> arguments, Supplier<Origin> at) {
    Use use = new Use(method, arguments);
    Value known = expanded.get(use);
    if (known != null) {
      return known;
    } else if (open.contains(method)) {
      throw Problem.RECURSIVE_SUBTREE.reject(
          at.get(),
          Stream.concat(open.stream().dropWhile(outer -> !outer.equals(method)), Stream.of(method))
              .map(Element::getSimpleName)
              .collect(Collectors.joining(" -> ")));
    }
    Workspace workspace = evaluator.workspace;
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
    Frame frame = new Frame(Scope.of(workspace, method, evaluator.destination).orElseThrow());
    for (int i = 0; i < arguments.size(); i++) {
      frame.put(tree.getParameters().get(i).getName(), arguments.get(i));
    }
    open.add(method);
    int xmlTrees = evaluator.bridge.xml.count();
    Value value = evaluator.recovering(() -> Steps.resultOf(tree.getBody(), frame, evaluator));
    open.remove(method);
    if (evaluator.bridge.xml.count() == xmlTrees) {
      expanded.put(use, value);
    }
    return value;
  }

  private ExecutableElement choose(
      List<ExecutableElement> overloads, List<Value> arguments, Tree at, Frame caller) {
    Overloads rules = new Overloads(caller.scope());
    List<ExecutableElement> fitting =
        overloads.stream()
            .filter(
                method ->
                    method.isVarArgs()
                        ? arguments.size() >= method.getParameters().size() - 1
                        : arguments.size() == method.getParameters().size())
            .toList();
    if (fitting.isEmpty()) {
      throw Problem.UNKNOWN_NAME.reject(
          caller.origin(at),
          "a method \""
              + overloads.get(0).getSimpleName()
              + "\" with "
              + arguments.size()
              + " parameters",
          "call " + overloads.get(0) + ".");
    }
    // Narrow down as Java would: by what fits at all, then by what fits exactly.
    for (boolean exactly : List.of(false, true)) {
      List<ExecutableElement> narrower =
          fitting.stream()
              .filter(
                  method ->
                      !method.isVarArgs()
                          && IntStream.range(0, arguments.size())
                              .allMatch(
                                  i ->
                                      fits(
                                          arguments.get(i),
                                          method.getParameters().get(i).asType(),
                                          exactly,
                                          rules)))
              .toList();
      fitting = narrower.isEmpty() ? fitting : narrower;
    }
    List<ExecutableElement> rivals = fitting;
    List<ExecutableElement> best =
        rivals.stream()
            .filter(method -> rivals.stream().allMatch(other -> rules.isAsSpecific(method, other)))
            .toList();
    fitting = best.size() == 1 ? best : rivals;
    if (fitting.size() > 1) {
      throw Problem.AMBIGUOUS_CALL.reject(
          caller.origin(at),
          overloads.get(0).getSimpleName(),
          fitting.stream().map(Object::toString).collect(Collectors.joining(" or ")));
    }
    return fitting.get(0);
  }

  private boolean fits(Value argument, TypeMirror parameter, boolean exactly, Overloads rules) {
    Workspace workspace = evaluator.workspace;
    if (argument instanceof Value.Data data) {
      return rules.accepts(parameter, data.typed().type(), true)
          && (!exactly || rules.accepts(data.typed().type(), parameter, false));
    } else if (argument instanceof Value.Builder builder) {
      return workspace.is(parameter, Library.TREE_BUILDER)
          && ((DeclaredType) parameter)
              .getTypeArguments().stream()
                  .allMatch(
                      robot ->
                          rules.accepts(robot, builder.robot().type(), false)
                              && (!exactly || rules.accepts(builder.robot().type(), robot, false)));
    } else if (argument instanceof Value.Several) {
      return !evaluator.isBuilderType(parameter);
    }
    boolean isNode = workspace.as(parameter, Library.NODE).isPresent();
    return evaluator.isBuilderType(parameter)
        && isNode == (argument instanceof Draft || argument instanceof Value.Built);
  }
}
