package dev.espalier.processor.internal.dsl;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import dev.espalier.compiler.internal.finding.Limits;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.kind.ItemWalk;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Conversions;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Overloads;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.List;
import java.util.Optional;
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
      case "on" -> Optional.of(on());
      case "xml" -> Optional.of(evaluator.bridge.call(builder, arguments, origin));
      case "forEach" -> Optional.of(forEach());
      case "forEachIndex" -> Optional.of(forEachIndex());
      default -> Optional.empty();
    };
  }

  private Value on() {
    Typed part = read();
    arguments.frame().limitSize(part, arguments.tree(0));
    if (!part.fixed()) {
      Conversions conversions = new Conversions(arguments.frame().scope());
      part =
          part.readFrom(
              new Expr.Part(part.expr(), conversions.name(part.actualType(), arguments.tree(0))),
              false);
    }
    Typed robot = arguments.typeArgument().map(part::seenAs).orElse(part);
    return new Value.Built(builder, body(new Value.Builder(robot), arguments.frame().loop));
  }

  /** What the first argument reads, with the type that it has at this call. */
  private Typed read() {
    Lambda lambda = arguments.lambda(0);
    Typed value = evaluator.leaves.value(lambda);
    TypeMirror held = arguments.closure(0).seenAs();
    return held == null
        ? value.seenAs(workspace.boxed(lambda.value().type())).asUnsureAs(lambda.value())
        : value.seenAs(
            Lambda.signatureOf(workspace, held)
                .map(signature -> workspace.known(signature.getReturnType()))
                .orElse(value.type()));
  }

  private Value forEach() {
    Typed list = read();
    if (workspace.as(list.actualType(), ClassName.get(List.class)).isEmpty()) {
      throw Problem.BAD_LEAF.reject(
          arguments.origin(0),
          "forEach needs a List, but this is a " + list.type() + ".",
          "for an array, write forEachIndex(r -> r.array.length, i -> ..).");
    }
    TypeMirror actual = Assignments.itemTypeOf(workspace, list.actualType()).orElseThrow();
    evaluator.destination.requireAccess(actual, () -> arguments.origin(0));
    TypeMirror type =
        arguments
            .typeArgument()
            .or(() -> Assignments.itemTypeOf(workspace, list.type()))
            .orElse(actual);
    return loop(type, actual, Expr.call(list.expr(), "size"), list);
  }

  private Value forEachIndex() {
    TypeMirror index = workspace.primitive(TypeKind.INT);
    return loop(workspace.boxed(index), index, arguments.read(0).expr(), null);
  }

  private Value loop(TypeMirror type, TypeMirror actual, Expr size, @Nullable Typed list) {
    Binding item = new Binding("item", evaluator.destination.name(actual));
    Typed value = new Typed(Expr.ref(item), type, actual, null, true);
    TreeNode body = body(new Value.Data(list == null ? value : value.asUnsureAs(list)), item);
    return new Value.Built(
        builder,
        Limits.check(
            new TreeNode(
                ItemWalk.FOR_EACH,
                new Detail.Items(item, size, list == null ? null : list.expr(), false),
                null,
                List.of(body),
                origin)));
  }

  /** The node that the second argument builds from a value. */
  private TreeNode body(Value given, @Nullable Binding loop) {
    Value.Closure closure = arguments.closure(1);
    Frame frame = closure.frame().enter(loop);
    List<Value> parameters = Lambda.parametersOf(closure, List.of(given));
    Value built;
    if (closure.tree() instanceof LambdaExpressionTree lambda) {
      Lambda.bind(lambda, parameters, frame);
      built = MethodBody.resultOf(lambda.getBody(), frame, evaluator);
    } else {
      MemberReferenceTree reference = (MemberReferenceTree) closure.tree();
      Expressions expressions = new Expressions(frame.scope());
      Calls.Candidates candidates =
          expressions
              .calls()
              .candidates(
                  expressions.qualifier(reference.getQualifierExpression()),
                  reference.getName().toString(),
                  reference);
      Overloads.Choice choice =
          new Overloads(frame.scope())
              .choose(candidates, List.of(evaluator.types.of(parameters.get(0), false)), reference);
      built = evaluator.subtrees.call(choice.chosen(), parameters, reference, frame);
    }
    return evaluator.node(built, closure.tree(), frame);
  }
}
