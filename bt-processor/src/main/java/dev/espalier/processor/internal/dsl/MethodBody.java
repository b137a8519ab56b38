package dev.espalier.processor.internal.dsl;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EmptyStatementTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Operators;
import dev.espalier.processor.internal.resolve.TypeSyntax;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Runs the statements of a tree method: locals, ifs and for loops over constants, and a return. */
final class MethodBody {
  private final Evaluator evaluator;
  private final Frame frame;

  private MethodBody(Evaluator evaluator, Frame frame) {
    this.evaluator = evaluator;
    this.frame = frame;
  }

  /** The value of a method's or a lambda's body. */
  static Value resultOf(Tree body, Frame frame, Evaluator evaluator) {
    if (body instanceof ExpressionTree expression) {
      return evaluator.evaluate(expression, frame);
    }
    return new MethodBody(evaluator, frame)
        .run(body)
        .orElseThrow(
            () ->
                Problem.UNSUPPORTED_SYNTAX.reject(
                    frame.origin(body), "This body returns no tree.", "end it with a return."));
  }

  /** The value, if the statement returns. */
  private Optional<Value> run(@Nullable Tree tree) {
    if (tree == null || tree instanceof EmptyStatementTree) {
      return Optional.empty();
    }
    evaluator.step(frame, tree);
    if (tree instanceof BlockTree block) {
      return frame.inBlock(() -> all(block.getStatements()));
    } else if (tree instanceof ReturnTree exit && exit.getExpression() != null) {
      return Optional.of(evaluator.evaluate(exit.getExpression(), frame));
    } else if (tree instanceof IfTree branch) {
      return run(
          evaluator.test(branch.getCondition(), frame)
              ? branch.getThenStatement()
              : branch.getElseStatement());
    } else if (tree instanceof ForLoopTree loop && loop.getCondition() != null) {
      return frame.inBlock(() -> count(loop));
    } else if (tree instanceof EnhancedForLoopTree loop) {
      return frame.inBlock(() -> each(loop));
    } else if (tree instanceof VariableTree variable) {
      declare(variable);
    } else if (tree instanceof ExpressionStatementTree statement) {
      update(Expressions.unwrap(statement.getExpression()));
    } else {
      throw unsupported(tree);
    }
    return Optional.empty();
  }

  private Optional<Value> all(List<? extends StatementTree> statements) {
    for (StatementTree statement : statements) {
      Optional<Value> result = run(statement);
      if (result.isPresent()) {
        return result;
      }
    }
    return Optional.empty();
  }

  private Optional<Value> count(ForLoopTree loop) {
    Optional<Value> result = all(loop.getInitializer());
    while (result.isEmpty() && evaluator.test(loop.getCondition(), frame)) {
      result = run(loop.getStatement()).or(() -> all(loop.getUpdate()));
    }
    return result;
  }

  private Optional<Value> each(EnhancedForLoopTree loop) {
    Value items = evaluator.evaluate(loop.getExpression(), frame);
    if (!(items instanceof Value.Several several)) {
      throw items instanceof Value.Broken
          ? new AlreadyReported()
          : Problem.NOT_CONSTANT.reject(
              frame.origin(loop.getExpression()),
              "The items of a for loop",
              "loop over an enum's values(), List.of(..) or an array written here; for items known at run time, use bt.forEach(..).");
    }
    for (Value item : several.values()) {
      TypeMirror type = declaredType(loop.getVariable()).orElse(several.itemType());
      frame.declare(
          loop.getVariable().getName(),
          loop.getVariable().getType() == null
              ? item
              : new Assignments(frame).convert(item, type, loop.getVariable()),
          type);
      Optional<Value> result = run(loop.getStatement());
      if (result.isPresent()) {
        return result;
      }
    }
    return Optional.empty();
  }

  private Optional<TypeMirror> declaredType(VariableTree variable) {
    return Optional.ofNullable(variable.getType()).map(new TypeSyntax(frame.scope())::resolve);
  }

  private void declare(VariableTree variable) {
    // It stays so if this fails. Without an initializer, Java sees that it is assigned before a
    // use.
    Value unset = new Value.Broken();
    frame.declare(variable.getName(), unset, null);
    evaluator.recovering(
        () -> {
          ExpressionTree initializer = variable.getInitializer();
          Optional<TypeMirror> declared = declaredType(variable);
          Value given = initializer == null ? unset : evaluator.argument(initializer, frame);
          TypeMirror type =
              declared.orElseGet(
                  () ->
                      evaluator.types.of(Objects.requireNonNull(initializer), given, frame).type());
          Value value =
              type == null ? given : new Assignments(frame).convert(given, type, variable);
          frame.declare(variable.getName(), withTraits(value, given, variable), type);
          return value;
        });
  }

  /** A final variable hands on that it is a constant, and {@code var} that its type is inferred. */
  private static Value withTraits(Value value, Value given, VariableTree variable) {
    if (!(value instanceof Value.Data data && given instanceof Value.Data initializer)) {
      return value;
    }
    boolean isConstant =
        variable.getModifiers().getFlags().contains(Modifier.FINAL)
            && initializer.typed().is(Typed.Trait.CONSTANT_EXPRESSION)
            && data.typed().isPrimitive();
    Typed typed =
        data.typed().with(isConstant ? Set.of(Typed.Trait.CONSTANT_EXPRESSION) : Set.of());
    return new Value.Data(
        variable.getType() == null ? typed.asUnsureAs(initializer.typed()) : typed);
  }

  private void assign(ExpressionTree variable, Supplier<Value> value, Tree at) {
    frame.assign(
        (IdentifierTree) variable,
        evaluator.recovering(
            () ->
                new Assignments(frame)
                    .convert(
                        value.get(),
                        frame.typeOf(variable).orElseThrow(AlreadyReported::new),
                        at)));
  }

  private void update(ExpressionTree tree) {
    if (tree instanceof AssignmentTree assignment
        && frame.local(assignment.getVariable()).isPresent()) {
      assign(
          assignment.getVariable(),
          () -> evaluator.argument(assignment.getExpression(), frame),
          tree);
    } else if (tree instanceof CompoundAssignmentTree assignment
        && frame.local(assignment.getVariable()).isPresent()) {
      compute(
          assignment.getVariable(),
          Operators.symbol(tree),
          evaluator.data(assignment.getExpression(), frame, "This operand"),
          tree);
    } else if (tree instanceof UnaryTree step && frame.local(step.getExpression()).isPresent()) {
      compute(
          step.getExpression(),
          Operators.symbol(tree).substring(1),
          Typed.constant(evaluator.workspace, 1),
          tree);
    } else if (tree instanceof MethodInvocationTree call && buildsNodes(call)) {
      evaluator.recovering(
          () -> {
            throw Problem.RESULT_DROPPED.reject(frame.origin(tree));
          });
      spoil(call);
    } else {
      throw unsupported(tree);
    }
  }

  /** A composite that has missed a child would only give more errors. */
  private void spoil(ExpressionTree chain) {
    if (chain instanceof MethodInvocationTree call
        && call.getMethodSelect() instanceof MemberSelectTree select) {
      spoil(select.getExpression());
    } else if (frame.local(chain).filter(Draft.class::isInstance).isPresent()) {
      frame.assign((IdentifierTree) chain, new Value.Broken());
    }
  }

  private boolean buildsNodes(MethodInvocationTree call) {
    if (call.getMethodSelect() instanceof MemberSelectTree select) {
      ExpressionTree receiver = select.getExpression();
      if (receiver instanceof MethodInvocationTree earlier
          ? buildsNodes(earlier)
          : isBuilding(receiver)) {
        return true;
      }
    }
    return call.getArguments().stream().anyMatch(this::isBuilding);
  }

  private boolean isBuilding(ExpressionTree tree) {
    return frame.local(tree).filter(value -> !(value instanceof Value.Data)).isPresent();
  }

  private void compute(ExpressionTree variable, String operator, Typed operand, Tree at) {
    Typed old = evaluator.data(variable, frame, "This variable");
    Typed result = frame.keep(new Operators(frame.scope()).binary(old, operator, operand, at), at);
    assign(variable, () -> new Value.Data(result), at);
  }

  private Rejection unsupported(Tree tree) {
    return Problem.UNSUPPORTED_SYNTAX.reject(
        frame.origin(tree),
        "A tree method never runs, so it cannot hold this statement.",
        "use local variables, if and for over constants, and a return; move other code into an action.");
  }
}
