package dev.espalier.processor.internal.resolve;

import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Java's arithmetic on constants. */
final class Constants {
  private Constants() {}

  /** The value as a primitive of another kind, where a cast allows it. */
  static @Nullable Object convert(@Nullable Object value, TypeKind kind) {
    Object numeric = value instanceof Character c ? (Object) Integer.valueOf(c) : value;
    if (!(numeric instanceof Number number)) {
      return kind == TypeKind.BOOLEAN && value instanceof Boolean ? value : null;
    }
    return switch (kind) {
      case BYTE -> (Object) number.byteValue();
      case SHORT -> (Object) number.shortValue();
      case CHAR -> (Object) (char) number.intValue();
      case INT -> (Object) number.intValue();
      case LONG -> (Object) number.longValue();
      case FLOAT -> (Object) number.floatValue();
      case DOUBLE -> (Object) number.doubleValue();
      default -> null;
    };
  }

  /** An operator's result on operands promoted to a kind, unless it has none at compile time. */
  static @Nullable Object fold(
      @Nullable Object left, String operator, @Nullable Object right, TypeKind kind) {
    if (left instanceof Boolean a && right instanceof Boolean b) {
      return logical(a, operator, b);

    } else if (convert(left, kind) instanceof Number a
        && convert(right, kind) instanceof Number b) {
      Object result =
          kind == TypeKind.FLOAT || kind == TypeKind.DOUBLE
              ? real(a.doubleValue(), operator, b.doubleValue())
              : whole(a.longValue(), operator, b.longValue(), kind == TypeKind.INT);
      return result instanceof Boolean ? result : convert(result, kind);
    }
    return null;
  }

  private static @Nullable Boolean logical(boolean a, String operator, boolean b) {
    return switch (operator) {
      case "&&", "&" -> a && b;
      case "||", "|" -> a || b;
      case "==" -> a == b;
      case "!=", "^" -> a != b;
      default -> null;
    };
  }

  private static @Nullable Object real(double a, String operator, double b) {
    return switch (operator) {
      case "+" -> a + b;
      case "-" -> a - b;
      case "*" -> a * b;
      case "/" -> a / b;
      case "%" -> a % b;
      default -> compared(a < b, a == b, a > b, operator);
    };
  }

  private static @Nullable Object whole(long a, String operator, long b, boolean isInt) {
    int distance = (int) b & (isInt ? 31 : 63);
    return switch (operator) {
      case "+" -> a + b;
      case "-" -> a - b;
      case "*" -> a * b;
      case "/" -> b == 0 ? null : a / b;
      case "%" -> b == 0 ? null : a % b;
      case "&" -> a & b;
      case "|" -> a | b;
      case "^" -> a ^ b;
      case "<<" -> a << distance;
      case ">>" -> a >> distance;
      case ">>>" -> (isInt ? Integer.toUnsignedLong((int) a) : a) >>> distance;
      default -> compared(a < b, a == b, a > b, operator);
    };
  }

  private static @Nullable Boolean compared(
      boolean less, boolean equal, boolean greater, String operator) {
    return switch (operator) {
      case "<" -> less;
      case "<=" -> less || equal;
      case ">" -> greater;
      case ">=" -> greater || equal;
      case "==" -> equal;
      case "!=" -> !equal;
      default -> null;
    };
  }
}
