package dev.espalier.processor.resolve;

import dev.espalier.processor.model.Expr;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * An expression with its type.
 *
 * @param type the type that the source gives it
 * @param actualType the type of {@code expr}, which is narrower where a subtree is written for a
 *     supertype
 * @param constant its value if known: a boxed primitive, a string, or the element of an enum
 *     constant
 * @param fixed whether it reads the same throughout an activation
 */
public record Typed(
    Expr expr, TypeMirror type, TypeMirror actualType, @Nullable Object constant, boolean fixed) {

  public static Typed of(Expr expr, TypeMirror type, boolean fixed) {
    return new Typed(expr, type, type, null, fixed);
  }

  /** A literal. */
  public static Typed constant(Workspace workspace, Object value) {
    TypeMirror boxed = workspace.type(value.getClass().getName());
    TypeMirror type = value instanceof String ? boxed : workspace.types().unboxedType(boxed);
    return new Typed(Expr.literal(value), type, type, value, true);
  }

  /** The same value, as a variable of a supertype holds it. */
  public Typed seenAs(TypeMirror supertype) {
    return new Typed(expr, supertype, actualType, constant, fixed);
  }

  public boolean isPrimitive() {
    return type.getKind().isPrimitive();
  }
}
