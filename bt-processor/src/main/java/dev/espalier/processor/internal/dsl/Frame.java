package dev.espalier.processor.internal.dsl;

import com.palantir.javapoet.TypeName;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.espalier.compiler.internal.finding.BuilderMessages;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.processor.internal.body.Syntax;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Conversions;
import dev.espalier.processor.internal.resolve.Destination;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Invoked;
import dev.espalier.processor.internal.resolve.Scope;
import dev.espalier.processor.internal.resolve.Suppressions;
import dev.espalier.processor.internal.resolve.TypeSyntax;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The variables of one call of a tree method or lambda. */
final class Frame implements Scope.Locals {
  /** Each use of a value is a copy of its expression, so a chain of variables could double it. */
  private static final int MAX_PARTS_OF_A_VALUE = 2000;

  /** A variable keeps its type whatever is assigned to it. The type is null if it is unknown. */
  private record LocalVariable(Value value, @Nullable TypeMirror type) {}

  private final Scope scope;
  private final Map<String, LocalVariable> variables = new HashMap<>();
  private final Deque<String> declared = new ArrayDeque<>();

  /** The item of the innermost loop whose body is being built. Java builds that once per item. */
  final @Nullable Binding loop;

  private boolean acceptsAllocation;

  Frame(Scope scope, @Nullable Binding loop) {
    this.scope = scope.with(this);
    this.loop = loop;
  }

  /** At the start of a method, or of a field's initializer, whose source is at hand. */
  static Frame of(Element owner, Destination destination, @Nullable Binding loop) {
    return new Frame(Scope.of(destination.workspace(), owner, destination).orElseThrow(), loop);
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

  TypeMirror type(Tree written) {
    return new TypeSyntax(scope).resolve(written);
  }

  Value convert(Value value, TypeMirror type, Tree at) {
    return new Assignments(scope).convert(value, type, at);
  }

  /** The value, if it is of the sort that its place needs. */
  <V extends Value> V as(
      Class<V> sort, Value value, Tree at, Message otherwise, Object... details) {
    if (sort.isInstance(value)) {
      return sort.cast(value);
    }
    throw value instanceof Value.Broken
        ? new AlreadyReported()
        : otherwise.reject(origin(at), details);
  }

  Typed data(Value value, Tree at, String what) {
    return as(Value.Data.class, value, at, BuilderMessages.NOT_A_VALUE, what).typed();
  }

  TreeNode node(Value value, Tree at) {
    if (value instanceof Draft draft) {
      return draft.finish();
    } else if (value instanceof Value.OpenDecorators) {
      throw BuilderMessages.DECORATOR_AS_NODE.reject(origin(at));
    } else if (value instanceof Value.Test) {
      throw BuilderMessages.WHEN_AS_NODE.reject(origin(at));
    } else if (value instanceof Value.Closure) {
      throw BuilderMessages.LAMBDA_AS_NODE.reject(origin(at));
    }
    return as(Value.Built.class, value, at, BuilderMessages.NOT_A_NODE).node();
  }

  /** The variables that a lambda names, as they are now. */
  Frame capturedBy(Tree lambda) {
    Frame captured = new Frame(scope, loop);
    for (Tree part : Syntax.parts(lambda)) {
      if (part instanceof IdentifierTree name) {
        variable(name).ifPresent(found -> captured.variables.put(name.getName().toString(), found));
      }
    }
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
    variables.put(name.toString(), new LocalVariable(value, type));
  }

  /** Declares the variable of a lambda or a loop, whose type is inferred unless one is written. */
  void bind(VariableTree variable, Value value, @Nullable TypeMirror inferred) {
    if (variable.getType() == null) {
      declare(variable.getName(), value, inferred);
    } else {
      TypeMirror type = type(variable.getType());
      declare(variable.getName(), convert(value, type, variable), type);
    }
  }

  void assign(IdentifierTree name, Value value) {
    variables.put(name.getName().toString(), new LocalVariable(value, typeOf(name).orElse(null)));
  }

  Optional<Value> local(Tree tree) {
    return variable(tree).map(LocalVariable::value);
  }

  Optional<TypeMirror> typeOf(Tree tree) {
    return variable(tree).map(LocalVariable::type);
  }

  private Optional<LocalVariable> variable(Tree tree) {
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
      throw BuilderMessages.KEPT_NOT_CONSTANT.reject(origin(at));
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
    if (value.expr().all().count() > MAX_PARTS_OF_A_VALUE) {
      throw BuilderMessages.VALUE_TOO_LARGE.reject(origin(at));
    }
  }

  @Override
  public Optional<Typed> find(IdentifierTree name) {
    Message unusable = BuilderMessages.COMPILE_TIME_ONLY;
    return local(name)
        .map(value -> as(Value.Data.class, value, name, unusable, name.getName()).typed());
  }

  @Override
  public Optional<Typed> partOfTable(ExpressionTree tree) {
    return new Tables(this)
        .part(tree)
        .map(value -> value instanceof Value.Data data ? data.typed() : null);
  }
}
