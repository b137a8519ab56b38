package dev.espalier.processor.internal.dsl;

import com.palantir.javapoet.TypeName;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Conversions;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Invoked;
import dev.espalier.processor.internal.resolve.Scope;
import dev.espalier.processor.internal.resolve.Suppressions;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The variables of one call of a tree method or lambda. */
final class Frame implements Scope.Locals {
  /** Each use of a value is a copy of its expression, so a chain of variables could double it. */
  private static final int MAX_PARTS_OF_A_VALUE = 2000;

  /** A variable keeps its type whatever is assigned to it. One that is not known yet is none. */
  private record Variable(Value value, @Nullable TypeMirror type) {}

  private final Scope scope;
  private final Map<String, Variable> variables = new HashMap<>();
  private final Deque<String> declared = new ArrayDeque<>();

  /**
   * The item of the innermost loop whose body is being built. Java builds that once for each item.
   */
  final @Nullable Binding loop;

  private boolean acceptsAllocation;

  Frame(Scope scope, @Nullable Binding loop) {
    this.scope = scope.with(this);
    this.loop = loop;
  }

  Scope scope() {
    return scope;
  }

  /** For the frame of a lambda that calls one of these methods. */
  void noteCallees(List<ExecutableElement> methods) {
    acceptsAllocation =
        !methods.isEmpty()
            && methods.stream().allMatch(method -> Suppressions.silence(Problem.ALLOCATES, method));
  }

  @Override
  public boolean acceptsAllocation() {
    return acceptsAllocation;
  }

  Origin origin(Tree tree) {
    return scope.origin(tree);
  }

  /** The variables that a lambda names, as they are now. */
  Frame capturedBy(Tree lambda) {
    Frame captured = new Frame(scope, loop);
    new TreeScanner<Void, Void>() {
      @Override
      public @Nullable Void visitIdentifier(IdentifierTree name, Void unused) {
        Variable variable = variables.get(name.getName().toString());
        if (variable != null) {
          captured.variables.put(name.getName().toString(), variable);
        }
        return null;
      }
    }.scan(lambda, null);
    return captured;
  }

  /** For one call of the lambda that has captured this frame. */
  Frame enter(@Nullable Binding within) {
    Frame entered = new Frame(scope, within);
    entered.variables.putAll(variables);
    return entered;
  }

  void declare(CharSequence name, Value value, @Nullable TypeMirror type) {
    declared.push(name.toString());
    variables.put(name.toString(), new Variable(value, type));
  }

  void assign(IdentifierTree name, Value value) {
    variables.put(name.getName().toString(), new Variable(value, typeOf(name).orElse(null)));
  }

  Optional<Value> local(Tree tree) {
    return variable(tree).map(Variable::value);
  }

  Optional<TypeMirror> typeOf(Tree tree) {
    return variable(tree).map(Variable::type);
  }

  private Optional<Variable> variable(Tree tree) {
    return tree instanceof IdentifierTree name
        ? Optional.ofNullable(variables.get(name.getName().toString()))
        : Optional.empty();
  }

  /** Runs code whose declarations end with it. */
  <T> T inBlock(Supplier<T> code) {
    int outer = declared.size();
    T result = code.get();
    while (declared.size() > outer) {
      variables.remove(declared.pop());
    }
    return result;
  }

  /** A value that Java reads here and now, and that is copied to wherever it is used later. */
  Typed keep(Typed value, Tree at) {
    if (value.constant() != null) {
      return value;
    }
    limitSize(value, at);
    if (value.fixed()) {
      return value;
    } else if (value.expr().mayHaveEffects() || isOfConstant()) {
      throw Problem.NOT_CONSTANT.reject(
          origin(at),
          "A value that a tree method keeps or passes on",
          "tree methods never run, so write this inside the leaf's lambda, or keep it in a static final constant.");
    }
    return isPort(value) ? value : snapshot(value, at, 0);
  }

  /**
   * The value of an expression. If its calls only compute or read, but could give something else
   * later, they are made once.
   */
  Typed read(ExpressionTree tree, int serial) {
    Expressions expressions = new Expressions(scope);
    Typed value = expressions.resolve(tree);
    List<Invoked> calls = expressions.invoked();
    boolean isMadeOnce =
        !calls.isEmpty()
            && !value.fixed()
            && !isOfConstant()
            && !isPort(value)
            && calls.stream().allMatch(call -> Calls.isPure(scope.workspace(), call.method()))
            && !value.expr().contains(Expr::writes);
    return isMadeOnce ? snapshot(value, tree, serial) : value;
  }

  private Typed snapshot(Typed value, Tree at, int serial) {
    TypeName type = new Conversions(scope).name(value.actualType(), at);
    return value.readFrom(new Expr.Snapshot(value.expr(), type, loop, serial), true);
  }

  /** Java runs a constant's initializer with its class, at a time that no tree knows. */
  private boolean isOfConstant() {
    return scope.owner() instanceof VariableElement;
  }

  /** What XML passes to a subtree is read at each use. */
  private static boolean isPort(Typed value) {
    return value.expr().contains(Expr.robot()::equals);
  }

  void limitSize(Typed value, Tree at) {
    List<Expr> parts = new ArrayList<>();
    value.expr().walk(parts::add);
    if (parts.size() > MAX_PARTS_OF_A_VALUE) {
      throw Problem.TREE_TOO_LARGE.reject(
          origin(at), "With its variables written out, this value has more than 2,000 operands.");
    }
  }

  @Override
  public Optional<Typed> find(IdentifierTree name) {
    return local(name)
        .map(
            value -> {
              if (value instanceof Value.Data data) {
                return data.typed();
              } else if (value instanceof Value.Broken) {
                throw new AlreadyReported();
              }
              throw Problem.UNSUPPORTED_SYNTAX.reject(
                  origin(name),
                  '"'
                      + name.getName().toString()
                      + "\" exists only at compile time, so it cannot be part of this expression.",
                  "pass it to the builder as it is.");
            });
  }

  @Override
  public Optional<Typed> partOfTable(ExpressionTree tree) {
    return new Tables(this)
        .part(tree)
        .flatMap(
            value ->
                value instanceof Value.Data data ? Optional.of(data.typed()) : Optional.empty());
  }
}
