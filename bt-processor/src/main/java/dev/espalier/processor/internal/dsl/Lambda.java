package dev.espalier.processor.internal.dsl;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.resolve.Argument;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Conversions;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Invoked;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Overloads;
import dev.espalier.processor.internal.resolve.Scope;
import dev.espalier.processor.internal.resolve.TypeSyntax;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
    List<Typed> arguments = values.stream().map(value -> ((Value.Data) value).typed()).toList();
    Expressions expressions = new Expressions(frame.scope());
    if (closure.tree() instanceof MemberReferenceTree reference) {
      Invoked call = referenced(reference, arguments, expressions, frame);
      return new Lambda(
          call.result(), call, expressions.invoked(), expressions.built(), reference, frame);
    }
    LambdaExpressionTree lambda = (LambdaExpressionTree) closure.tree();
    bind(lambda, values, frame);
    ExpressionTree code = Expressions.unwrap(bodyOf(lambda, frame));
    Invoked call = null;
    if (code instanceof MethodInvocationTree invocation) {
      Calls.Candidates candidates = expressions.calls().candidates(invocation);
      frame.noteCallees(candidates.methods());
      call = expressions.calls().resolve(candidates, invocation);
    }
    if (call != null) {
      frame.scope().workspace().audit().expectType(frame.scope(), code, call.result());
    }
    return new Lambda(
        call != null ? call.result() : expressions.resolve(code),
        call,
        expressions.invoked(),
        expressions.built(),
        code,
        frame);
  }

  /** The signature of a lambda of this type. */
  static Optional<ExecutableType> signatureOf(Workspace workspace, TypeMirror type) {
    Members members = workspace.members();
    return members
        .functionOf(type)
        .map(function -> (ExecutableType) members.typeOf(type, function));
  }

  /** The values that a closure is called with, as its own source sees them. */
  static List<Value> parametersOf(Value.Closure closure, List<Value> given) {
    Scope scope = closure.frame().scope();
    Workspace workspace = scope.workspace();
    List<? extends TypeMirror> written =
        Optional.ofNullable(closure.target())
            .flatMap(target -> signatureOf(workspace, target))
            .map(ExecutableType::getParameterTypes)
            .orElse(List.of());
    List<Value> values = new ArrayList<>();
    for (Value value : given) {
      int index = values.size();
      Value seen =
          index < written.size()
              ? new Assignments(closure.frame())
                  .convert(value, workspace.lowest(written.get(index)), closure.tree())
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
    return scope.knows(value.type())
        ? value
        : value
            .seenAs(scope.workspace().boxed(value.actualType()))
            .with(Set.of(Typed.Trait.ESTIMATED));
  }

  static void bind(LambdaExpressionTree lambda, List<Value> arguments, Frame frame) {
    if (lambda.getParameters().size() != arguments.size()) {
      throw Problem.UNSUPPORTED_SYNTAX.reject(
          frame.origin(lambda),
          "This lambda has " + lambda.getParameters().size() + " parameters.",
          "give it " + arguments.size() + ", as in r -> r.isReady().");
    }
    for (int i = 0; i < arguments.size(); i++) {
      VariableTree parameter = lambda.getParameters().get(i);
      Value value = arguments.get(i);
      if (parameter.getType() == null) {
        frame.declare(
            parameter.getName(),
            value,
            value instanceof Value.Data data ? data.typed().type() : null);
      } else {
        TypeMirror type = new TypeSyntax(frame.scope()).resolve(parameter.getType());
        frame.declare(
            parameter.getName(), new Assignments(frame).convert(value, type, parameter), type);
      }
    }
  }

  private static ExpressionTree bodyOf(LambdaExpressionTree lambda, Frame frame) {
    Tree body = lambda.getBody();
    if (body instanceof BlockTree block && block.getStatements().size() == 1) {
      StatementTree only = block.getStatements().get(0);
      body =
          only instanceof ReturnTree exit
              ? exit.getExpression()
              : only instanceof ExpressionStatementTree statement
                  ? statement.getExpression()
                  : only;
    }
    if (body instanceof ExpressionTree expression) {
      return expression;
    }
    throw Problem.BAD_LEAF.reject(
        frame.origin(lambda),
        "A lambda in a tree holds one expression.",
        "move this code into a method of the robot, and refer to that.");
  }

  /**
   * {@code Type::method} takes its receiver from the first argument if it can, and otherwise passes
   * them all.
   */
  private static Invoked referenced(
      MemberReferenceTree reference, List<Typed> arguments, Expressions expressions, Frame frame) {
    if (reference.getMode() == MemberReferenceTree.ReferenceMode.NEW) {
      throw Problem.BAD_LEAF.reject(
          frame.origin(reference),
          "A constructor cannot be a leaf.",
          "refer to a method of the robot.");
    }
    Calls calls = expressions.calls();
    Overloads overloads = new Overloads(frame.scope());
    Workspace workspace = frame.scope().workspace();
    String name = reference.getName().toString();
    Typed qualifier = expressions.qualifier(reference.getQualifierExpression());
    if (!(qualifier.expr() instanceof Expr.TypeRef owner)) {
      // Java reads the receiver where the reference is written, and not at each call.
      Typed receiver = frame.keep(qualifier, reference.getQualifierExpression());
      return calls.resolve(
          calls.candidates(receiver, name, reference), arguments, List.of(), reference);
    }
    Calls.Candidates candidates = calls.candidates(qualifier, name, reference);
    if (overloads
        .find(candidates, arguments.stream().map(Argument::of).toList(), reference)
        .filter(choice -> choice.method().getModifiers().contains(Modifier.STATIC))
        .isPresent()) {
      return calls.resolve(candidates, arguments, List.of(), reference);
    }
    Typed robot = arguments.get(0);
    Optional<DeclaredType> seen = workspace.as(robot.type(), (ClassName) owner.type());
    if (seen.isEmpty()
        || candidates.methods().stream()
            .allMatch(method -> method.getModifiers().contains(Modifier.STATIC))) {
      throw Problem.BAD_LEAF.reject(
          frame.origin(reference),
          '"' + name + "\" cannot be called on a " + robot.type() + ".",
          "write a lambda that finds its receiver and arguments, such as r -> r.part."
              + name
              + "().");
    }
    Typed receiver =
        new Conversions(frame.scope())
            .boxed(
                robot.seenAs(
                    qualifier.type().getKind() == TypeKind.TYPEVAR ? qualifier.type() : seen.get()),
                reference);
    return calls.resolve(
        calls.candidates(receiver, name, reference),
        arguments.subList(1, arguments.size()),
        List.of(),
        reference);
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
