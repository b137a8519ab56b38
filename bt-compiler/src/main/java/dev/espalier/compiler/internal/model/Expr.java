package dev.espalier.compiler.internal.model;

import com.palantir.javapoet.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Java expression whose names are resolved, so that it means the same in the generated class. */
public sealed interface Expr {

  record Literal(@Nullable Object value) implements Expr {}

  record Ref(Symbol symbol) implements Expr {}

  /** A type as the target of a static member. */
  record TypeRef(TypeName type) implements Expr {}

  record Member(Expr target, String name) implements Expr {}

  /** Without a target, it calls a method of the generated class. */
  record Call(
      @Nullable Expr target, String method, List<Expr> arguments, List<TypeName> typeArguments)
      implements Expr {
    public Call(@Nullable Expr target, String method, List<Expr> arguments) {
      this(target, method, arguments, List.of());
    }
  }

  record Index(Expr array, Expr index) implements Expr {}

  record Prefix(String operator, Expr operand) implements Expr {}

  record Postfix(Expr operand, String operator) implements Expr {}

  /** Assignments too. */
  record Binary(Expr left, String operator, Expr right) implements Expr {
    public boolean assigns() {
      return switch (operator) {
        case "==", "!=", "<=", ">=" -> false;
        default -> operator.endsWith("=");
      };
    }
  }

  record Conditional(Expr test, Expr whenTrue, Expr whenFalse) implements Expr {}

  record Cast(TypeName type, Expr operand) implements Expr {}

  record InstanceOf(Expr operand, TypeName type) implements Expr {}

  /** Of an array, the arguments are the items. */
  record New(TypeName type, List<Expr> arguments) implements Expr {}

  /**
   * The value of a variable of the user's, where reading it again at each use would not be the
   * same. It is spelled as that value, and the lowering reads it when Java would.
   */
  sealed interface Held extends Expr {
    Expr value();

    TypeName type();
  }

  /** The part of the robot that a lambda is given. It is read once for each call, first of all. */
  record Part(Expr value, TypeName type) implements Held {}

  /**
   * A value that a tree method has read.
   *
   * @param loop the item with which it is read; without one it is read with the tree's construction
   * @param serial tells apart the readings of a call, which may give another result each time
   */
  record Snapshot(Expr value, TypeName type, @Nullable Binding loop, int serial) implements Held {}

  static Expr robot() {
    return new Ref(Symbol.ROBOT);
  }

  static Expr literal(@Nullable Object value) {
    return new Literal(value);
  }

  static Expr ref(Symbol symbol) {
    return new Ref(symbol);
  }

  static Expr binary(Expr left, String operator, Expr right) {
    return new Binary(left, operator, right);
  }

  static Expr call(@Nullable Expr target, String method, Expr... arguments) {
    return new Call(target, method, List.of(arguments));
  }

  static Expr callStatic(TypeName type, String method, Expr... arguments) {
    return call(new TypeRef(type), method, arguments);
  }

  /** The negation. An ordering keeps its operator, because NaN fails both it and its opposite. */
  static Expr not(Expr test) {
    if (test instanceof Prefix prefix && prefix.operator.equals("!")) {
      return prefix.operand;
    }
    if (test instanceof Binary b && (b.operator.equals("==") || b.operator.equals("!="))) {
      return new Binary(b.left, b.operator.equals("==") ? "!=" : "==", b.right);
    }
    return new Prefix("!", test);
  }

  /** A copy with each direct operand replaced. */
  default Expr mapOperands(UnaryOperator<Expr> f) {
    if (this instanceof Member e) {
      return new Member(f.apply(e.target), e.name);
    } else if (this instanceof Call e) {
      Expr target = e.target == null ? null : f.apply(e.target);
      return new Call(target, e.method, map(e.arguments, f), e.typeArguments);
    } else if (this instanceof Index e) {
      return new Index(f.apply(e.array), f.apply(e.index));
    } else if (this instanceof Prefix e) {
      return new Prefix(e.operator, f.apply(e.operand));
    } else if (this instanceof Postfix e) {
      return new Postfix(f.apply(e.operand), e.operator);
    } else if (this instanceof Binary e) {
      return new Binary(f.apply(e.left), e.operator, f.apply(e.right));
    } else if (this instanceof Conditional e) {
      return new Conditional(f.apply(e.test), f.apply(e.whenTrue), f.apply(e.whenFalse));
    } else if (this instanceof Cast e) {
      return new Cast(e.type, f.apply(e.operand));
    } else if (this instanceof InstanceOf e) {
      return new InstanceOf(f.apply(e.operand), e.type);
    } else if (this instanceof New e) {
      return new New(e.type, map(e.arguments, f));
    } else if (this instanceof Part e) {
      return new Part(f.apply(e.value), e.type);
    } else if (this instanceof Snapshot e) {
      return new Snapshot(f.apply(e.value), e.type, e.loop, e.serial);
    }
    return this;
  }

  private static List<Expr> map(List<Expr> operands, UnaryOperator<Expr> f) {
    Expr[] mapped = new Expr[operands.size()];
    for (int i = 0; i < mapped.length; i++) {
      mapped[i] = f.apply(operands.get(i));
    }
    return List.of(mapped);
  }

  /** The same value, for telling whether two expressions mean one thing. */
  default Expr withoutCasts() {
    if (this instanceof Cast cast) {
      return cast.operand.withoutCasts();
    }
    return this instanceof Part part ? part.value.withoutCasts() : mapOperands(Expr::withoutCasts);
  }

  /** With each held value in the place of its variable. */
  default Expr spelledOut() {
    return this instanceof Held held ? held.value().spelledOut() : mapOperands(Expr::spelledOut);
  }

  /** Visits this expression and all inside it. */
  default void walk(Consumer<Expr> visitor) {
    visitor.accept(this);
    // The most common kinds are spared the copy.
    if (this instanceof Binary e) {
      e.left.walk(visitor);
      e.right.walk(visitor);
    } else if (!(this instanceof Ref || this instanceof Literal)) {
      operands().forEach(operand -> operand.walk(visitor));
    }
  }

  /** This expression and all inside it. */
  default Stream<Expr> all() {
    Stream.Builder<Expr> all = Stream.builder();
    walk(all);
    return all.build();
  }

  default boolean contains(Predicate<Expr> test) {
    return all().anyMatch(test);
  }

  /** Those of {@link #all} that are of one type. */
  default <E extends Expr> Stream<E> all(Class<E> type) {
    return all().filter(type::isInstance).map(type::cast);
  }

  default List<Expr> operands() {
    List<Expr> operands = new ArrayList<>();
    mapOperands(
        operand -> {
          operands.add(operand);
          return operand;
        });
    return operands;
  }

  /** Whether this expression itself, apart from its operands, stores a value. */
  default boolean writes() {
    return this instanceof Postfix
        || (this instanceof Prefix p && (p.operator.equals("++") || p.operator.equals("--")))
        || (this instanceof Binary b && b.assigns());
  }

  /** Whether it could matter how often this is evaluated. */
  default boolean mayHaveEffects() {
    return withoutSnapshots()
        .contains(part -> part.writes() || part instanceof Call || part instanceof New);
  }

  private Expr withoutSnapshots() {
    return this instanceof Snapshot ? robot() : mapOperands(Expr::withoutSnapshots);
  }
}
