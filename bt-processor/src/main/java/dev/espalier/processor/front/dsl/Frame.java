package dev.espalier.processor.front.dsl;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.Tree;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.model.Origin;
import dev.espalier.processor.resolve.Scope;
import dev.espalier.processor.resolve.Typed;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The variables of one call of a tree method or lambda. */
final class Frame implements Scope.Locals {
  private final Scope scope;
  private final Map<String, Value> variables;

  Frame(Scope scope) {
    this(scope, new HashMap<>());
  }

  private Frame(Scope scope, Map<String, Value> variables) {
    this.scope = scope.with(this);
    this.variables = variables;
  }

  Scope scope() {
    return scope;
  }

  Origin origin(Tree tree) {
    return scope.origin(tree);
  }

  /** The variables as they are now, for a lambda that is read later. */
  Frame snapshot() {
    return new Frame(scope, new HashMap<>(variables));
  }

  void put(CharSequence name, Value value) {
    variables.put(name.toString(), value);
  }

  Optional<Value> local(Tree tree) {
    return tree instanceof IdentifierTree name
        ? Optional.ofNullable(variables.get(name.getName().toString()))
        : Optional.empty();
  }

  /** Runs code whose declarations end with it. */
  <T> T inBlock(Supplier<T> code) {
    Set<String> outer = Set.copyOf(variables.keySet());
    T result = code.get();
    variables.keySet().retainAll(outer);
    return result;
  }

  @Override
  public Optional<Typed> find(IdentifierTree name) {
    return local(name)
        .map(
            value -> {
              if (value instanceof Value.Data data) {
                return data.typed();
              } else if (value instanceof Value.Broken) {
                throw new KnockOn();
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
