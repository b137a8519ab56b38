package dev.espalier.processor.front.dsl;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import dev.espalier.processor.finding.Limits;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.model.Binding;
import dev.espalier.processor.model.Detail;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Kind;
import dev.espalier.processor.model.Node;
import dev.espalier.processor.model.Origin;
import dev.espalier.processor.resolve.Expressions;
import dev.espalier.processor.resolve.Typed;
import dev.espalier.processor.resolve.Workspace;
import java.util.List;
import java.util.Optional;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * The builder calls whose subtree sees something new: a part of the robot, the item of a loop, or
 * the keys of an XML file.
 */
final class Scopes {
  private final Evaluator evaluator;
  private final Workspace workspace;
  private final Value.Builder builder;
  private final Arguments arguments;
  private final Origin origin;

  Scopes(Evaluator evaluator, Value.Builder builder, Arguments arguments, Origin origin) {
    this.evaluator = evaluator;
    this.builder = builder;
    this.arguments = arguments;
    this.origin = origin;
    workspace = evaluator.workspace;
  }

  Optional<Value> apply(String name) {
    return switch (name) {
      case "on" ->
          Optional.of(new Value.Built(builder, body(new Value.Builder(arguments.read(0)))));
      case "xml" -> Optional.of(evaluator.bridge.call(builder, arguments, origin));
      case "forEach" -> Optional.of(forEach());
      case "forEachIndex" ->
          Optional.of(loop(workspace.primitive(TypeKind.INT), arguments.read(0).expr(), null));
      default -> Optional.empty();
    };
  }

  private Value forEach() {
    Typed list = arguments.read(0);
    DeclaredType type =
        workspace
            .as(list.type(), ClassName.get(List.class))
            .orElseThrow(
                () ->
                    Problem.BAD_LEAF.reject(
                        arguments.origin(0),
                        "forEach needs a List, but this is a " + list.type() + ".",
                        "for an array, write forEachIndex(r -> r.array.length, i -> ..)."));
    TypeMirror item =
        type.getTypeArguments().isEmpty()
            ? workspace.type("java.lang.Object")
            : workspace.known(type.getTypeArguments().get(0));
    evaluator.destination.requireAccess(item, () -> arguments.origin(0));
    return loop(item, Expr.call(list.expr(), "size"), list.expr());
  }

  private Value loop(TypeMirror itemType, Expr size, @Nullable Expr list) {
    Binding item = new Binding("item", evaluator.destination.name(itemType));
    Node body = body(new Value.Data(Typed.of(Expr.ref(item), itemType, true)));
    return new Value.Built(
        builder,
        Limits.check(
            new Node(
                Kind.FOR_EACH,
                new Detail.Items(item, size, list, false),
                null,
                List.of(body),
                origin)));
  }

  /** The node that the second argument builds from a value. */
  private Node body(Value parameter) {
    Value.Closure closure = arguments.closure(1);
    Frame frame = closure.frame().snapshot();
    Value built;
    if (closure.tree() instanceof LambdaExpressionTree lambda) {
      Lambda.bind(lambda, List.of(parameter), frame);
      built = Steps.resultOf(lambda.getBody(), frame, evaluator);
    } else {
      MemberReferenceTree reference = (MemberReferenceTree) closure.tree();
      Expressions expressions = new Expressions(frame.scope());
      Typed qualifier = expressions.qualifier(reference.getQualifierExpression());
      built =
          evaluator.subtrees.call(
              expressions
                  .calls()
                  .candidates(qualifier, reference.getName().toString(), reference)
                  .methods(),
              List.of(parameter),
              reference,
              frame);
    }
    return evaluator.node(built, closure.tree(), frame);
  }
}
