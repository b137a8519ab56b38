package dev.espalier.processor.internal.dsl;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.finding.BuilderMessages;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.body.Syntax;
import dev.espalier.processor.internal.resolve.Argument;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Conversions;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Invoked;
import dev.espalier.processor.internal.resolve.Overloads;
import dev.espalier.processor.internal.resolve.Scope;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * What a lambda or method reference does when it is applied to the robot.
 *
 * @param call the call, if that is all there is to it
 * @param invoked every call in it
 * @param built every object and text that it makes
 */
record Lambda(
    Typed value,
    @Nullable Invoked call,
    List<Invoked> invoked,
    Map<Expr, Tree> built,
    ExpressionTree code,
    Frame frame) {

  /** The first argument is the robot. */
  static Lambda apply(Value.Closure closure, List<Typed> given) {
    Frame frame = closure.frame().enter(closure.frame().loop);
    List<Value> values = parametersOf(closure, given.stream().<Value>map(Value.Data::new).toList());
    Expressions expressions = new Expressions(frame.scope());
    ExpressionTree code = closure.tree();
    if (code instanceof LambdaExpressionTree lambda) {
      bind(lambda, values, frame);
      code = Expressions.unwrap(bodyOf(lambda, frame));
    }
    Invoked call = null;
    if (closure.tree() instanceof MemberReferenceTree reference) {
      List<Typed> arguments = values.stream().map(value -> ((Value.Data) value).typed()).toList();
      call = referenced(reference, arguments, expressions, frame);
    } else if (code instanceof MethodInvocationTree invocation) {
      Calls.Candidates candidates = expressions.calls().candidates(invocation);
      frame.noteCallees(candidates.methods());
      call = expressions.calls().resolve(candidates, invocation);
      frame.scope().workspace().audit().expectType(frame.scope(), code, call.result());
    }
    Typed value = call != null ? call.result() : expressions.resolve(code);
    return new Lambda(value, call, expressions.invoked(), expressions.built(), code, frame);
  }

  /** The values that a closure is called with, as its own source sees them. */
  static List<Value> parametersOf(Value.Closure closure, List<Value> given) {
    Scope scope = closure.frame().scope();
    Workspace workspace = scope.workspace();
    List<? extends TypeMirror> written =
        Optional.ofNullable(closure.target())
            .flatMap(target -> Syntax.signatureOf(workspace, target))
            .map(ExecutableType::getParameterTypes)
            .orElse(List.of());
    List<Value> values = new ArrayList<>();
    for (Value value : given) {
      int index = values.size();
      Value seen =
          index < written.size()
              ? closure.frame().convert(value, workspace.lowest(written.get(index)), closure.tree())
              : value;
      values.add(
          seen instanceof Value.Builder builder
              ? new Value.Builder(within(scope, builder.robot()))
              : new Value.Data(within(scope, ((Value.Data) seen).typed())));
    }
    return values;
  }

  /** A type variable of a subtree that only lambdas decide means nothing to those lambdas. */
  private static Typed within(Scope scope, Typed value) {
    TypeMirror actual = scope.workspace().boxed(value.actualType());
    return scope.knows(value.type())
        ? value
        : value.seenAs(actual).with(Set.of(Typed.Trait.ESTIMATED));
  }

  static void bind(LambdaExpressionTree lambda, List<Value> arguments, Frame frame) {
    int count = lambda.getParameters().size();
    if (count != arguments.size()) {
      throw BuilderMessages.LAMBDA_PARAMETERS.reject(frame.origin(lambda), count, arguments.size());
    }
    for (int i = 0; i < count; i++) {
      TypeMirror type = arguments.get(i) instanceof Value.Data data ? data.typed().type() : null;
      frame.bind(lambda.getParameters().get(i), arguments.get(i), type);
    }
  }

  private static ExpressionTree bodyOf(LambdaExpressionTree lambda, Frame frame) {
    Tree body = lambda.getBody();
    if (body instanceof BlockTree block && block.getStatements().size() == 1) {
      body = block.getStatements().get(0);
    }
    if (body instanceof ExpressionTree expression) {
      return expression;
    } else if (body instanceof ExpressionStatementTree statement) {
      return statement.getExpression();
    } else if (body instanceof ReturnTree exit && exit.getExpression() != null) {
      return exit.getExpression();
    }
    throw BuilderMessages.LAMBDA_WITH_STATEMENTS.reject(frame.origin(lambda));
  }

  /** {@code Type::method} is called on the first argument if it can be, or else given them all. */
  private static Invoked referenced(
      MemberReferenceTree reference, List<Typed> arguments, Expressions expressions, Frame frame) {
    if (reference.getMode() == MemberReferenceTree.ReferenceMode.NEW) {
      throw BuilderMessages.CONSTRUCTOR_AS_LEAF.reject(frame.origin(reference));
    }
    Calls calls = expressions.calls();
    Scope scope = frame.scope();
    String name = reference.getName().toString();
    Typed qualifier = expressions.qualifier(reference.getQualifierExpression());
    if (!(qualifier.expr() instanceof Expr.TypeRef owner)) {
      // Java reads the receiver where the reference is written, and not at each call.
      Typed receiver = frame.keep(qualifier, reference.getQualifierExpression());
      return calls.resolve(
          calls.candidates(receiver, name, reference), arguments, List.of(), reference);
    }
    Calls.Candidates candidates = calls.candidates(qualifier, name, reference);
    Predicate<ExecutableElement> isStatic =
        method -> method.getModifiers().contains(Modifier.STATIC);
    Optional<Overloads.Choice> takesAll =
        new Overloads(scope)
            .find(candidates, arguments.stream().map(Argument::of).toList(), reference);
    if (takesAll.isPresent() && isStatic.test(takesAll.get().method())) {
      return calls.resolve(candidates, arguments, List.of(), reference);
    }
    Typed robot = arguments.get(0);
    Optional<DeclaredType> seen = scope.workspace().as(robot.type(), (ClassName) owner.type());
    if (seen.isEmpty() || candidates.methods().stream().allMatch(isStatic)) {
      throw BuilderMessages.WRONG_RECEIVER.reject(frame.origin(reference), name, robot.type());
    }
    TypeMirror type =
        qualifier.type().getKind() == TypeKind.TYPEVAR ? qualifier.type() : seen.get();
    Typed receiver = new Conversions(scope).boxed(robot.seenAs(type), reference);
    List<Typed> rest = arguments.subList(1, arguments.size());
    return calls.resolve(calls.candidates(receiver, name, reference), rest, List.of(), reference);
  }

  /** The calls in it, other than the one that it consists of. */
  List<Invoked> innerCalls() {
    return call == null ? invoked : invoked.subList(0, invoked.size() - 1);
  }

  Origin origin() {
    return frame.origin(code);
  }

  /** What to call it, as the user wrote it. */
  String name() {
    if (call != null) {
      return call.name();
    }
    String text = code.toString().replaceAll("\\s+", " ");
    return text.length() <= 60 ? text : text.substring(0, 57) + "...";
  }
}
