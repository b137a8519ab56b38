package dev.espalier.compiler.internal.ir;

import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Symbol;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement. Build them with {@link Statements}. */
public sealed interface Stmt {

  /** Statements in a row; never one inside another. */
  record Seq(List<Stmt> parts) implements Stmt {}

  record Comment(String text) implements Stmt {}

  /**
   * Says that what follows happens only when something starts, ends or is halted. It does nothing,
   * and is gone after packing.
   *
   * @param result the variable with the result of the action that has ended
   */
  record Change(Constant point, @Nullable Local result) implements Stmt {}

  record Run(Expr effect) implements Stmt {}

  record If(Expr test, Stmt then, Stmt otherwise) implements Stmt {}

  record Let(Local local, Expr value, Stmt body) implements Stmt {}

  /** A {@link Break} to the label goes on behind the block. */
  record Block(Label label, Stmt body) implements Stmt {}

  /** Runs the body for ever; a {@link Continue} to the label starts it again. */
  record Loop(Label label, Stmt body) implements Stmt {}

  /** A {@link Break} to the label runs the handler. Both end in jumps. Gone after simplifying. */
  record Join(Label label, Stmt body, Stmt handler) implements Stmt {}

  /**
   * The cases are numbered from {@code first}, and cover all values. One that falls into the next
   * has first set the subject to the next one's number.
   */
  record Switch(Expr subject, int first, List<Stmt> cases, Map<Integer, Constant> names)
      implements Stmt {
    public Switch(Expr subject, int first, List<Stmt> cases) {
      this(subject, first, cases, Map.of());
    }
  }

  /**
   * Goes to the case for a result, which is one of the keys. Each ends in a jump. Gone after
   * simplifying.
   */
  record Dispatch(Local local, Expr result, Map<Expr, Stmt> cases) implements Stmt {}

  /** A statement that does not go on to the next one. */
  sealed interface Jump extends Stmt {}

  record Break(Label label) implements Jump {}

  record Continue(Label label) implements Jump {}

  record Return(Expr value) implements Jump {}

  record Throw(Expr exception) implements Jump {}

  /** The statements of a {@link Seq}, or else this one. */
  default List<Stmt> parts() {
    return List.of(this);
  }

  /** The label that it has or jumps to, if any. */
  default @Nullable Label label() {
    return null;
  }

  default boolean isEmpty() {
    return this instanceof Seq s && s.parts.isEmpty();
  }

  /** A copy with each direct statement and expression replaced. */
  default Stmt map(UnaryOperator<Stmt> f, UnaryOperator<Expr> e) {
    if (this instanceof Seq s) {
      return Statements.seq(map(s.parts, f));
    } else if (this instanceof Run s) {
      return new Run(e.apply(s.effect));
    } else if (this instanceof If s) {
      return new If(e.apply(s.test), f.apply(s.then), f.apply(s.otherwise));
    } else if (this instanceof Let s) {
      return new Let(s.local, e.apply(s.value), f.apply(s.body));
    } else if (this instanceof Block s) {
      return new Block(s.label, f.apply(s.body));
    } else if (this instanceof Loop s) {
      return new Loop(s.label, f.apply(s.body));
    } else if (this instanceof Join s) {
      return new Join(s.label, f.apply(s.body), f.apply(s.handler));
    } else if (this instanceof Switch s) {
      return new Switch(e.apply(s.subject), s.first, map(s.cases, f), s.names);
    } else if (this instanceof Return s) {
      return new Return(e.apply(s.value));
    } else if (this instanceof Throw s) {
      return new Throw(e.apply(s.exception));
    } else if (this instanceof Dispatch s) {
      Expr result = e.apply(s.result);
      Map<Expr, Stmt> cases = new LinkedHashMap<>();
      s.cases.forEach((key, code) -> cases.put(key, f.apply(code)));
      return new Dispatch(s.local, result, cases);
    }
    return this;
  }

  /** A copy with each direct statement replaced. */
  default Stmt map(UnaryOperator<Stmt> f) {
    return map(f, UnaryOperator.identity());
  }

  private static List<Stmt> map(List<Stmt> statements, UnaryOperator<Stmt> f) {
    Stmt[] mapped = new Stmt[statements.size()];
    for (int i = 0; i < mapped.length; i++) {
      mapped[i] = f.apply(statements.get(i));
    }
    return List.of(mapped);
  }

  /** The statements directly inside this one. */
  default List<Stmt> inner() {
    if (this instanceof Seq s) {
      return s.parts;
    } else if (this instanceof If s) {
      return List.of(s.then, s.otherwise);
    } else if (this instanceof Let s) {
      return List.of(s.body);
    } else if (this instanceof Block s) {
      return List.of(s.body);
    } else if (this instanceof Loop s) {
      return List.of(s.body);
    } else if (this instanceof Join s) {
      return List.of(s.body, s.handler);
    } else if (this instanceof Dispatch s) {
      return List.copyOf(s.cases.values());
    }
    return this instanceof Switch s ? s.cases : List.of();
  }

  /** The expression that this statement itself evaluates, ahead of any statement inside it. */
  default @Nullable Expr operand() {
    if (this instanceof Run s) {
      return s.effect;
    } else if (this instanceof If s) {
      return s.test;
    } else if (this instanceof Let s) {
      return s.value;
    } else if (this instanceof Switch s) {
      return s.subject;
    } else if (this instanceof Return s) {
      return s.value;
    } else if (this instanceof Throw s) {
      return s.exception;
    }
    return this instanceof Dispatch s ? s.result : null;
  }

  /** Visits this statement, and every statement and expression inside it. */
  default void walk(Consumer<Stmt> statements, Consumer<Expr> expressions) {
    statements.accept(this);
    Expr operand = operand();
    if (operand != null) {
      operand.walk(expressions);
    }
    List<Stmt> inner = inner();
    for (int i = 0; i < inner.size(); i++) {
      inner.get(i).walk(statements, expressions);
    }
  }

  /** The expressions of one type, at any depth. */
  default <E extends Expr> Stream<E> all(Class<E> type) {
    Stream.Builder<Expr> all = Stream.builder();
    walk(statement -> {}, all);
    return all.build().filter(type::isInstance).map(type::cast);
  }

  /** Each use of a symbol. */
  default List<Symbol> symbols() {
    return all(Expr.Ref.class).map(Expr.Ref::symbol).toList();
  }
}
