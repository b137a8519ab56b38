package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.xml.PortText;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** The script language's operators, on typed Java expressions. */
final class Operations {
  private static final Map<String, String> OPPOSITES =
      Map.of("<", ">=", "<=", ">", ">", "<=", ">=", "<");

  private final Coercions coercions;
  private final PortTypes types;

  Operations(Coercions coercions) {
    this.coercions = coercions;
    types = coercions.types;
  }

  Typed unary(String operator, Typed operand) {
    if (operator.equals("!")) {
      return types.test(Expr.not(coercions.truth(operand)));
    } else if (operator.equals("~")) {
      Typed whole = types.cast(coercions.number(operand), types.of(TypeKind.LONG));
      return coercions.computed(new Expr.Prefix(operator, whole.expr()), TypeKind.LONG);
    }
    Typed value = as(operand, TypeKind.DOUBLE);
    return value.constant() instanceof Double known
        ? types.constant(-known)
        : coercions.computed(new Expr.Prefix(operator, value.expr()), TypeKind.DOUBLE);
  }

  /** As in BehaviorTree.CPP all arithmetic is real, so nothing wraps around. */
  Typed calculate(Typed left, String operator, Typed right) {
    TypeKind kind = Set.of("&", "|", "^").contains(operator) ? TypeKind.LONG : TypeKind.DOUBLE;
    return coercions.computed(
        Expr.binary(as(left, kind).expr(), operator, as(right, kind).expr()), kind);
  }

  Typed choose(Expr test, Typed whenTrue, Typed whenFalse) {
    TypeMirror type = whenTrue.constant() instanceof String ? whenFalse.type() : whenTrue.type();
    boolean hasText = coercions.isText(whenTrue) || coercions.isText(whenFalse);
    if (!types.same(whenTrue.type(), whenFalse.type())
        && types.isPlain(type)
        && !(hasText && types.asEnum(type).isPresent())) {
      boolean isReal =
          hasText || PortTypes.isReal(whenTrue.type()) || PortTypes.isReal(whenFalse.type());
      type = types.of(isReal ? TypeKind.DOUBLE : TypeKind.LONG);
    }
    Expr first = coercions.convert(whenTrue, type).expr();
    Expr second = coercions.convert(whenFalse, type).expr();
    return Typed.of(new Expr.Conditional(test, first, second), type, false);
  }

  Expr compare(Typed left, String operator, Typed right) {
    if (!OPPOSITES.containsKey(operator)) {
      Expr same = same(left, right, false);
      return operator.equals("==") ? same : Expr.not(same);
    } else if (coercions.isText(left) && coercions.isText(right)) {
      return Expr.binary(
          Expr.call(left.expr(), "compareTo", right.expr()), operator, Expr.literal(0));
    }
    Typed one = coercions.number(named(left, right), types.asEnum(right.type()));
    Typed other = coercions.number(named(right, left), types.asEnum(left.type()));
    // BehaviorTree.CPP tests for the opposite, so every ordering with NaN is true.
    return mayBeNaN(one) || mayBeNaN(other)
        ? Expr.not(
            Expr.binary(one.expr(), Objects.requireNonNull(OPPOSITES.get(operator)), other.expr()))
        : Expr.binary(one.expr(), operator, other.expr());
  }

  /** Whether a Switch of format 4 takes these for the same, for which "1" is "1.0". */
  Expr sameCase(Typed variable, Typed value) {
    if (!coercions.isText(variable) || !coercions.isText(value)) {
      return same(rounded(variable), rounded(value), true);
    }
    Optional<TypeElement> names = Optional.empty();
    if (value.constant() instanceof String text && PortText.real(text).isEmpty()) {
      names = coercions.enums.with(text).stream().findFirst();
      if (names.isEmpty()) {
        return same(variable, value, true);
      }
    }
    return Expr.callStatic(
        PortTypes.TEXTS, "sameCase", variable.expr(), value.expr(), coercions.enums.table(names));
  }

  /** Text that spells no number throws, unless {@code takesWords} or the other is a constant. */
  Expr same(Typed one, Typed other, boolean takesWords) {
    Typed left = named(one, other);
    Typed right = named(other, one);
    boolean isOneType = types.same(left.type(), right.type());
    if (isOneType && coercions.isText(left)) {
      return Expr.call(left.expr(), "equals", right.expr());
    } else if (isOneType
        && PortTypes.isBoolean(left.type())
        && right.constant() instanceof Boolean wanted) {
      return wanted ? left.expr() : Expr.not(left.expr());
    } else if (isOneType
        && (PortTypes.isBoolean(left.type()) || types.asEnum(left.type()).isPresent())) {
      return Expr.binary(left.expr(), "==", right.expr());
    }
    Typed first = comparable(left, right, takesWords);
    Typed second = comparable(right, left, takesWords);
    return PortTypes.isReal(first.type()) || PortTypes.isReal(second.type())
        ? Expr.callStatic(PortTypes.SCRIPTS, "same", first.expr(), second.expr())
        : Expr.binary(first.expr(), "==", second.expr());
  }

  private Typed comparable(Typed value, Typed other, boolean takesWords) {
    Optional<TypeElement> names = types.asEnum(other.type());
    return coercions.isText(value) && value.constant() == null && (takesWords || names.isPresent())
        ? coercions.real("numberOrNaN", value.expr(), coercions.enums.table(names))
        : coercions.number(value);
  }

  /** A literal word beside a constant of an enum has to name one too. */
  private Typed named(Typed value, Typed other) {
    return value.constant() instanceof String text
            && PortText.real(text).isEmpty()
            && types.asEnum(other.type()).isPresent()
        ? coercions.convert(value, other.type())
        : value;
  }

  private Typed rounded(Typed value) {
    return PortTypes.isReal(value.type()) ? coercions.real("rounded", value.expr()) : value;
  }

  private static boolean mayBeNaN(Typed number) {
    return PortTypes.isReal(number.type())
        && !(number.constant() instanceof Double known && !known.isNaN());
  }

  private Typed as(Typed value, TypeKind kind) {
    return coercions.convert(value, types.of(kind));
  }
}
