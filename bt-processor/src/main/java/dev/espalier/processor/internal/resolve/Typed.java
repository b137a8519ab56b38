package dev.espalier.processor.internal.resolve;

import dev.espalier.compiler.internal.model.Expr;
import java.util.Collections;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * An expression with its type.
 *
 * @param type the type that the source gives it
 * @param actualType the type of {@code expr}. It is narrower where a subtree is written for a
 *     supertype, and primitive where the source has a box that the tree need not make.
 * @param constant its value if known: a boxed primitive, a string, or the element of an enum
 *     constant
 * @param fixed whether it reads the same throughout an activation
 */
public record Typed(
    Expr expr,
    TypeMirror type,
    TypeMirror actualType,
    @Nullable Object constant,
    boolean fixed,
    Set<Trait> traits) {
  /** What else is known about a value. */
  public enum Trait {
    /** Java counts it as a constant too, which it does not for a parameter or a plain local. */
    CONSTANT_EXPRESSION,
    /** The constant is a result of arithmetic, and was not written as it is. */
    COMPUTED,
    /** Java infers its type, and may arrive at another than ours. */
    ESTIMATED,
    /** Java's type may have members that ours lacks. Such a type is estimated too. */
    INCOMPLETE
  }

  /** The traits of a type of which Java may know more than we do. */
  public static final Set<Trait> UNSURE = Set.of(Trait.ESTIMATED, Trait.INCOMPLETE);

  public Typed(
      Expr expr, TypeMirror type, TypeMirror actualType, @Nullable Object constant, boolean fixed) {
    this(expr, type, actualType, constant, fixed, Set.of());
  }

  public static Typed of(Expr expr, TypeMirror type, boolean fixed) {
    return new Typed(expr, type, type, null, fixed);
  }

  /** A literal. */
  public static Typed constant(Workspace workspace, Object value) {
    TypeMirror boxed = workspace.type(value.getClass().getName());
    TypeMirror type = value instanceof String ? boxed : workspace.types().unboxedType(boxed);
    return new Typed(Expr.literal(value), type, type, value, true);
  }

  /** The same value, as a variable that is declared with a supertype holds it. */
  public Typed seenAs(TypeMirror supertype) {
    return new Typed(expr, supertype, actualType, constant, fixed, traits).without(UNSURE);
  }

  /** The same value, as other code gives it. */
  public Typed readFrom(Expr code, boolean isFixed) {
    return new Typed(code, type, actualType, constant, isFixed, traits);
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  public Typed with(Set<Trait> more) {
    return traits.containsAll(more)
        ? this
        : withTraits(Stream.concat(traits.stream(), more.stream()));
  }

  public Typed without(Set<Trait> fewer) {
    return Collections.disjoint(traits, fewer)
        ? this
        : withTraits(traits.stream().filter(trait -> !fewer.contains(trait)));
  }

  private Typed withTraits(Stream<Trait> all) {
    return new Typed(
        expr, type, actualType, constant, fixed, all.collect(Collectors.toUnmodifiableSet()));
  }

  /** The same, with a type that is no surer than that of a value which it follows from. */
  public Typed asUnsureAs(Typed source) {
    return source.is(Trait.INCOMPLETE)
        ? with(UNSURE)
        : source.is(Trait.ESTIMATED) ? with(Set.of(Trait.ESTIMATED)) : this;
  }

  public boolean isPrimitive() {
    return type.getKind().isPrimitive();
  }

  /** Whether the source has a box here, and the generated code only what is in it. */
  boolean isUnboxed() {
    return !isPrimitive() && actualType.getKind().isPrimitive();
  }
}
