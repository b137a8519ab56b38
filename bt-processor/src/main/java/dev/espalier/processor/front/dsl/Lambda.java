package dev.espalier.processor.front.dsl;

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
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Origin;
import dev.espalier.processor.resolve.Calls;
import dev.espalier.processor.resolve.Expressions;
import dev.espalier.processor.resolve.Invoked;
import dev.espalier.processor.resolve.Overloads;
import dev.espalier.processor.resolve.TypeSyntax;
import dev.espalier.processor.resolve.Typed;
import java.util.List;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * What a lambda or method reference does when it is applied to the robot.
 *
 * @param call the call, if that is all there is to it
 * @param invoked every call in it
 */
record Lambda(
    Typed value, @Nullable Invoked call, List<Invoked> invoked, ExpressionTree code, Frame frame) {

  /** The first argument is the robot. */
  static Lambda apply(Value.Closure closure, List<Typed> given) {
    Frame frame = closure.frame().snapshot();
    // The type variables of a generic subtree mean nothing to a lambda that was passed to it.

    List<Typed> arguments =
        given.stream()
            .map(
                value ->
                    frame.scope().knows(value.type()) ? value : value.seenAs(value.actualType()))
            .toList();
    Expressions expressions = new Expressions(frame.scope());
    if (closure.tree() instanceof MemberReferenceTree reference) {
      Invoked call = referenced(reference, arguments, expressions, frame);
      return new Lambda(call.result(), call, expressions.invoked(), reference, frame);
    }
    LambdaExpressionTree lambda = (LambdaExpressionTree) closure.tree();
    bind(lambda, arguments.stream().<Value>map(Value.Data::new).toList(), frame);
    ExpressionTree code = Expressions.unwrap(bodyOf(lambda, frame));
    Invoked call =
        code instanceof MethodInvocationTree invocation
            ? expressions.calls().resolve(invocation)
            : null;
    return new Lambda(
        call != null ? call.result() : expressions.resolve(code),
        call,
        expressions.invoked(),
        code,
        frame);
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
      frame.put(
          parameter.getName(),
          parameter.getType() == null
              ? value
              : Subtrees.converted(
                  value,
                  new TypeSyntax(frame.scope()).resolve(parameter.getType()),
                  parameter,
                  frame));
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
      throw Problem.ALLOCATES.reject(
          frame.origin(reference), "Creating this object", "refer to a method of the robot.");
    }
    Calls calls = expressions.calls();
    Overloads overloads = new Overloads(frame.scope());
    String name = reference.getName().toString();
    Typed qualifier = expressions.qualifier(reference.getQualifierExpression());
    Calls.Candidates candidates = calls.candidates(qualifier, name, reference);
    boolean isStatic =
        candidates.methods().stream()
            .anyMatch(
                method ->
                    method.getModifiers().contains(Modifier.STATIC)
                        && overloads.takes(method, arguments));
    if (!(qualifier.expr() instanceof Expr.TypeRef) || isStatic) {
      return calls.resolve(candidates, arguments, List.of(), reference);
    }
    Typed robot = arguments.get(0);
    if (!overloads.accepts(qualifier.type(), robot.type(), false)
        || candidates.methods().stream()
            .allMatch(method -> method.getModifiers().contains(Modifier.STATIC))) {
      throw Problem.BAD_LEAF.reject(
          frame.origin(reference),
          '"' + name + "\" cannot be called on a " + robot.type() + ".",
          "write a lambda that finds its receiver and arguments, such as r -> r.part."
              + name
              + "().");
    }
    TypeMirror seen =
        qualifier.type().getKind() == TypeKind.TYPEVAR
            ? qualifier.type()
            : frame
                .scope()
                .workspace()
                .as(robot.type(), (ClassName) ((Expr.TypeRef) qualifier.expr()).type())
                .map(TypeMirror.class::cast)
                .orElse(robot.type());
    return calls.resolve(
        calls.candidates(robot.seenAs(seen), name, reference),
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
