package dev.espalier.processor.internal.dsl;

import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import dev.espalier.compiler.internal.model.Kind.Shape;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.processor.internal.resolve.Argument;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** The types that Java gives to the values of tree methods. */
final class StaticTypes {
  private final Workspace workspace;

  /** Of each constant and each call of a subtree method, as of its latest evaluation. */
  private final Map<Tree, TypeMirror> declared = new HashMap<>();

  StaticTypes(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Notes a type that the expression's value does not show. */
  void declare(Tree expression, TypeMirror type) {
    declared.put(expression, type);
  }

  /** An expression that has been evaluated, with the type that Java gives it. */
  Argument of(ExpressionTree written, Value value, Frame frame) {
    ExpressionTree tree = Expressions.unwrap(written);
    if (value instanceof Value.Data) {
      return of(value, false);
    } else if (tree instanceof TypeCastTree cast) {
      return Argument.of(frame.type(cast.getType()), false);
    }
    TypeMirror type = frame.typeOf(tree).orElse(declared.get(tree));
    if (type != null) {
      return Argument.of(type, false);
    }
    return of(
        value,
        tree instanceof ConditionalExpressionTree || new Tables(frame).part(tree).isPresent());
  }

  List<Argument> ofArguments(MethodInvocationTree call, List<Value> values, Frame frame) {
    if (values.stream().anyMatch(Value.Broken.class::isInstance)) {
      throw new AlreadyReported();
    }
    return IntStream.range(0, values.size())
        .mapToObj(i -> of(call.getArguments().get(i), values.get(i), frame))
        .toList();
  }

  /** The type that a value has where it is made. */
  Argument of(Value value, boolean isEstimated) {
    Types types = workspace.types();
    if (value instanceof Value.Data data) {
      return Argument.of(data.typed());
    } else if (value instanceof Value.Closure closure) {
      return closure.seenAs() == null
          ? Argument.function(closure.tree())
          : Argument.of(closure.seenAs(), isEstimated);
    } else if (value instanceof Value.Table table) {
      return Argument.of(
          table.isArray()
              ? types.getArrayType(table.itemType())
              : types.getDeclaredType(
                  workspace.find("java.util.List").orElseThrow(), table.itemType()),
          isEstimated || !table.isArray());
    } else if (value instanceof Value.Building building) {
      TypeElement type = workspace.find(Library.DSL + "." + interfaceOf(building)).orElseThrow();
      Typed robot = building.builder().robot();
      return Argument.of(
          type.getTypeParameters().size() == 1
              ? types.getDeclaredType(type, workspace.boxed(robot.type()))
              : types.erasure(type.asType()),
          isEstimated || robot.is(Typed.Trait.ESTIMATED));
    }
    throw new AlreadyReported();
  }

  /** The name of the builder's interface that the value has. */
  static String interfaceOf(Value.Building value) {
    if (value instanceof Draft draft) {
      return switch (draft.head.kind().traits().parameters()) {
        case CASES -> "Switch";
        case LATCHES -> "Priorities";
        case WEIGHTS -> "Weighted";
        default -> "Composite";
      };
    } else if (value instanceof Value.Built built) {
      Traits traits = built.node().traits();
      return traits.parameters() == Parameters.ITEMS
          ? "ForEach"
          : traits.shape() == Shape.TEST_AND_BRANCHES ? "When.Then" : "Node";
    }
    return value instanceof Value.Builder
        ? "TreeBuilder"
        : value instanceof Value.Test ? "When" : "Decorator";
  }
}
