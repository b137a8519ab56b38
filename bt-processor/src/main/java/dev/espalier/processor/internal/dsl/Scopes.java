package dev.espalier.processor.internal.dsl;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import dev.espalier.compiler.internal.finding.BuilderMessages;
import dev.espalier.compiler.internal.finding.Limits;
import dev.espalier.compiler.internal.kind.ItemWalk;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.processor.internal.body.Syntax;
import dev.espalier.processor.internal.resolve.Application;
import dev.espalier.processor.internal.resolve.Argument;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Conversions;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Overloads;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.List;
import java.util.Optional;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The builder calls whose subtree sees something new: a part of the robot, or a loop's item. */
record Scopes(Evaluator evaluator, Arguments arguments, Origin origin) {
  TreeNode on() {
    Frame frame = arguments.frame;
    Typed part = read();
    frame.limitSize(part, arguments.tree(0));
    if (!part.fixed()) {
      TypeName type = new Conversions(frame.scope()).name(part.actualType(), arguments.tree(0));
      part = part.readFrom(new Expr.Part(part.expr(), type), false);
    }
    Typed robot = arguments.typeArgument().map(part::seenAs).orElse(part);
    return body(new Value.Builder(robot), frame.loop);
  }

  /** What the first argument reads, with the type that it has at this call. */
  private Typed read() {
    Workspace workspace = evaluator.workspace;
    Lambda lambda = arguments.lambda(0);
    Typed value = evaluator.leaves.value(lambda);
    TypeMirror held = arguments.closure(0).seenAs();
    if (held == null) {
      return value.seenAs(workspace.boxed(lambda.value().type())).asUnsureAs(lambda.value());
    }
    Optional<TypeMirror> result =
        Syntax.signatureOf(workspace, held).map(ExecutableType::getReturnType);
    return value.seenAs(result.map(workspace::known).orElse(value.type()));
  }

  TreeNode forEach() {
    Workspace workspace = evaluator.workspace;
    Typed list = read();
    if (workspace.as(list.actualType(), ClassName.get(List.class)).isEmpty()) {
      throw BuilderMessages.FOR_EACH_NEEDS_LIST.reject(arguments.origin(0), list.type());
    }
    TypeMirror actual = Assignments.itemTypeOf(workspace, list.actualType()).orElseThrow();
    evaluator.destination.requireAccess(actual, () -> arguments.origin(0));
    TypeMirror seen = Assignments.itemTypeOf(workspace, list.type()).orElse(actual);
    return loop(
        arguments.typeArgument().orElse(seen), actual, Expr.call(list.expr(), "size"), list);
  }

  TreeNode forEachIndex() {
    TypeMirror index = evaluator.workspace.primitive(TypeKind.INT);
    return loop(evaluator.workspace.boxed(index), index, arguments.read(0).expr(), null);
  }

  private TreeNode loop(TypeMirror type, TypeMirror actual, Expr size, @Nullable Typed list) {
    Binding item = new Binding("item", evaluator.destination.name(actual));
    Typed value = new Typed(Expr.ref(item), type, actual, null, true);
    TreeNode body = body(new Value.Data(list == null ? value : value.asUnsureAs(list)), item);
    Detail items = new Detail.Items(item, size, list == null ? null : list.expr(), false);
    return Limits.check(new TreeNode(ItemWalk.FOR_EACH, items, null, List.of(body), origin));
  }

  /** The node that the second argument builds from a value. */
  private TreeNode body(Value given, @Nullable Binding loop) {
    Value.Closure closure = arguments.closure(1);
    Frame frame = closure.frame().enter(loop);
    List<Value> parameters = Lambda.parametersOf(closure, List.of(given));
    if (closure.tree() instanceof LambdaExpressionTree lambda) {
      Lambda.bind(lambda, parameters, frame);
      return frame.node(new MethodBody(evaluator, frame).resultOf(lambda.getBody()), lambda);
    }
    MemberReferenceTree reference = (MemberReferenceTree) closure.tree();
    Calls.Candidates candidates = Syntax.candidates(new Expressions(frame.scope()), reference);
    List<Argument> types = List.of(evaluator.types.of(parameters.get(0), false));
    Application call = new Overloads(frame.scope()).choose(candidates, types, reference).chosen();
    return frame.node(evaluator.subtrees.call(call, parameters, reference, frame), reference);
  }
}
