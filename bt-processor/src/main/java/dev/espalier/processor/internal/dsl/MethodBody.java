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
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import dev.espalier.compiler.internal.finding.BuilderMessages;
import dev.espalier.processor.internal.body.Syntax;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Operators;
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
record MethodBody(Evaluator evaluator, Frame frame) {
  /** The value of a method's or a lambda's body. */
  Value resultOf(Tree body) {
    if (body instanceof ExpressionTree expression) {
      return evaluator.evaluate(expression, frame);
    }
    return run(body).orElseThrow(() -> BuilderMessages.NO_RETURN.reject(frame.origin(body)));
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
      boolean holds = evaluator.test(branch.getCondition(), frame);
      return run(holds ? branch.getThenStatement() : branch.getElseStatement());
    } else if (tree instanceof ForLoopTree loop && loop.getCondition() != null) {
      return frame.inBlock(() -> count(loop));
    } else if (tree instanceof EnhancedForLoopTree loop) {
      return frame.inBlock(() -> each(loop));
    } else if (tree instanceof VariableTree variable) {
      evaluator.recovering(() -> declare(variable));
    } else if (tree instanceof ExpressionStatementTree statement) {
      update(Expressions.unwrap(statement.getExpression()));
    } else {
      throw BuilderMessages.BAD_STATEMENT.reject(frame.origin(tree));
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
    Value.Table table =
        frame.as(Value.Table.class, items, loop.getExpression(), BuilderMessages.LOOP_NOT_CONSTANT);
    for (Value item : table.values()) {
      frame.bind(loop.getVariable(), item, table.itemType());
      Optional<Value> result = run(loop.getStatement());
      if (result.isPresent()) {
        return result;
      }
    }
    return Optional.empty();
  }

  private Value declare(VariableTree variable) {
    // It stays broken after an error. Without an initializer, Java has it assigned before a use.
    frame.declare(variable.getName(), new Value.Broken(), null);
    ExpressionTree initializer = variable.getInitializer();
    TypeMirror written = variable.getType() == null ? null : frame.type(variable.getType());
    Value given = initializer == null ? new Value.Broken() : evaluator.argument(initializer, frame);
    TypeMirror type =
        written != null
            ? written
            : evaluator.types.of(Objects.requireNonNull(initializer), given, frame).type();
    Value value = type == null ? given : frame.convert(given, type, variable);
    frame.declare(variable.getName(), withTraits(value, given, variable), type);
    return value;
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
    Optional<TypeMirror> type = frame.typeOf(variable);
    Supplier<Value> held =
        () -> frame.convert(value.get(), type.orElseThrow(AlreadyReported::new), at);
    frame.assign((IdentifierTree) variable, evaluator.recovering(held));
  }

  private void update(ExpressionTree tree) {
    if (tree instanceof AssignmentTree store && frame.local(store.getVariable()).isPresent()) {
      assign(store.getVariable(), () -> evaluator.argument(store.getExpression(), frame), tree);
    } else if (tree instanceof CompoundAssignmentTree store
        && frame.local(store.getVariable()).isPresent()) {
      Typed operand = evaluator.data(store.getExpression(), frame, "This operand");
      compute(store.getVariable(), Operators.symbol(tree), operand, tree);
    } else if (tree instanceof UnaryTree step && frame.local(step.getExpression()).isPresent()) {
      Typed one = Typed.constant(evaluator.workspace, 1);
      compute(step.getExpression(), Operators.symbol(tree).substring(1), one, tree);
    } else if (tree instanceof MethodInvocationTree call && buildsNodes(call)) {
      evaluator.findings.add(BuilderMessages.RESULT_DROPPED.at(frame.origin(tree)));
      markBroken(call);
    } else {
      throw BuilderMessages.BAD_STATEMENT.reject(frame.origin(tree));
    }
  }

  /** A composite that has missed a child would only give more errors. */
  private void markBroken(@Nullable ExpressionTree chain) {
    if (chain instanceof MethodInvocationTree call) {
      markBroken(Syntax.receiverOf(call));
    } else if (chain instanceof IdentifierTree name
        && frame.local(name).orElse(null) instanceof Draft) {
      frame.assign(name, new Value.Broken());
    }
  }

  private boolean buildsNodes(@Nullable ExpressionTree chain) {
    if (chain instanceof MethodInvocationTree call) {
      return buildsNodes(Syntax.receiverOf(call))
          || call.getArguments().stream().anyMatch(this::isBuilding);
    }
    return chain != null && isBuilding(chain);
  }

  private boolean isBuilding(ExpressionTree tree) {
    return frame.local(tree).filter(value -> !(value instanceof Value.Data)).isPresent();
  }

  private void compute(ExpressionTree variable, String operator, Typed operand, Tree at) {
    Typed old = evaluator.data(variable, frame, "This variable");
    Typed result = frame.keep(new Operators(frame.scope()).binary(old, operator, operand, at), at);
    assign(variable, () -> new Value.Data(result), at);
  }
}
