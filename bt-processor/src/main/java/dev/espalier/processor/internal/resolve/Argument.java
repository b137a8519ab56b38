package dev.espalier.processor.internal.resolve;

import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.Tree;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * An argument, as far as the choice among overloads depends on it.
 *
 * @param type none for a lambda or a method reference
 * @param lambdaParameters how many a lambda has; -1 for anything else
 * @param isEstimated whether Java may give it another type
 */
public record Argument(@Nullable TypeMirror type, int lambdaParameters, boolean isEstimated) {
  public static Argument of(TypeMirror type, boolean isEstimated) {
    return new Argument(type, -1, isEstimated);
  }

  public static Argument of(Typed value) {
    return of(value.type(), value.is(Typed.Trait.ESTIMATED));
  }

  /** A lambda or a method reference. */
  public static Argument function(Tree code) {
    int count = code instanceof LambdaExpressionTree lambda ? lambda.getParameters().size() : -1;
    return new Argument(null, count, false);
  }

  @Override
  public String toString() {
    return type == null ? "a lambda" : type.toString();
  }
}
