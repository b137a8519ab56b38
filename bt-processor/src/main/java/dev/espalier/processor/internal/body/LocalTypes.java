package dev.espalier.processor.internal.body;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.espalier.compiler.internal.finding.BodyMessages;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Scope;
import dev.espalier.processor.internal.resolve.TypeSyntax;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The locals in scope at a point of a body, with their types where those can be worked out. */
final class LocalTypes implements Scope.Locals {
  private final Scope scope;
  private final Expressions expressions;
  private final Set<String> hidden;
  private final boolean isInLocalClass;
  private Map<String, Supplier<Typed>> declared = new HashMap<>();

  /** Pattern variables count as hidden: their scope follows the flow, not the syntax. */
  LocalTypes(Body body) {
    scope = body.scope().with(this);
    expressions = Expressions.remembering(scope);
    hidden = new HashSet<>(body.hidden());
    hidden.addAll(Body.namesIn(body.code(), false));
    isInLocalClass = body.localClass() != null;
    if (isInLocalClass) {
      hidden.add("this");
    }
  }

  Scope scope() {
    return scope;
  }

  Expressions expressions() {
    return expressions;
  }

  void declare(VariableTree variable) {
    Map<String, Supplier<Typed>> before = Map.copyOf(declared);
    // Worked out once, since a chain of variables with inferred types would double the work.
    Map<VariableTree, Typed> known = new HashMap<>();
    declared.put(
        variable.getName().toString(),
        () -> known.computeIfAbsent(variable, key -> within(before, () -> valueOf(variable))));
  }

  /** With the type that its place gives it, if that is known and none is written. */
  void declare(VariableTree variable, @Nullable TypeMirror given) {
    if (given == null || variable.getType() != null) {
      declare(variable);
    } else {
      declared.put(variable.getName().toString(), () -> Typed.of(Expr.robot(), given, false));
    }
  }

  /** The methods that a call could mean, if its receiver can be resolved. */
  Calls.@Nullable Candidates candidates(MethodInvocationTree call) {
    return Syntax.attempt(() -> expressions.calls().candidates(call)).orElse(null);
  }

  /** The one of these overloads that a call means, or all of them if that cannot be told. */
  List<ExecutableElement> narrow(List<ExecutableElement> overloads, MethodInvocationTree call) {
    return overloads.size() < 2
        ? overloads
        : Syntax.attempt(() -> List.of(expressions.calls().resolve(call).method()))
            .orElse(overloads);
  }

  Optional<VariableElement> fieldOf(ExpressionTree tree) {
    return Syntax.attempt(() -> expressions.fieldOf(tree)).flatMap(found -> found);
  }

  boolean isLocal(String name) {
    return declared.containsKey(name) || hidden.contains(name);
  }

  private Typed valueOf(VariableTree variable) {
    if (variable.getType() != null) {
      return Typed.of(Expr.robot(), new TypeSyntax(scope).resolve(variable.getType()), false);
    } else if (variable.getInitializer() == null) {
      throw untyped(variable);
    }
    Typed initializer = new Expressions(scope).resolve(variable.getInitializer());
    return Typed.of(Expr.robot(), initializer.type(), false).asUnsureAs(initializer);
  }

  /** Runs code whose declarations end with it. */
  void inBlock(Runnable code) {
    within(
        declared,
        () -> {
          code.run();
          return this;
        });
  }

  private <T> T within(Map<String, Supplier<Typed>> variables, Supplier<T> code) {
    Map<String, Supplier<Typed>> outer = declared;
    declared = new HashMap<>(variables);
    try {
      return code.get();
    } finally {
      declared = outer;
    }
  }

  /** The name of the local that an expression is, if it is one. */
  Optional<String> localOf(ExpressionTree tree) {
    return Expressions.unwrap(tree) instanceof IdentifierTree name
            && declared.containsKey(name.getName().toString())
        ? Optional.of(name.getName().toString())
        : Optional.empty();
  }

  @Override
  public Optional<Typed> find(IdentifierTree name) {
    Supplier<Typed> type = declared.get(name.getName().toString());
    if (type == null && hidden.contains(name.getName().toString())) {
      throw untyped(name);
    } else if (isInLocalClass && name.getName().contentEquals("super")) {
      return Optional.of(Typed.of(Expr.robot(), scope.enclosing().get(0).asType(), false));
    }
    return Optional.ofNullable(type).map(Supplier::get);
  }

  @Override
  public boolean hides(String type) {
    return hidden.contains(type);
  }

  private Rejection untyped(Tree at) {
    return BodyMessages.UNTYPED_LOCAL.reject(scope.origin(at), at);
  }
}
