package dev.espalier.processor.front.xml.bind;

import com.palantir.javapoet.ClassName;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.finding.Rejection;
import dev.espalier.processor.front.xml.read.PortText;
import dev.espalier.processor.front.xml.script.Script;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Origin;
import dev.espalier.processor.model.Store;
import dev.espalier.processor.resolve.Typed;
import java.util.List;
import java.util.Set;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** The script language's conversions and operators, on typed Java expressions. */
final class Operations {
  private final PortTypes types;
  private final Literals literals;
  private final Stores stores;
  private final String use;
  private final Origin at;

  /** Messages begin with {@code use}. */
  Operations(PortTypes types, Literals literals, Stores stores, String use, Origin at) {
    this.types = types;
    this.literals = literals;
    this.stores = stores;
    this.use = use;
    this.at = at;
  }

  /** The value as this type. A number that would lose something throws, as in BehaviorTree.CPP. */
  Typed convert(Typed value, TypeMirror type) {
    TypeMirror from = value.type();
    if (types.same(from, type)) {
      return value;
    } else if (value.constant() instanceof String text && !type.getKind().isPrimitive()) {
      return literals.of(text, type, use, at);
    } else if (!type.getKind().isPrimitive()) {
      if (!types.fits(from, type)) {
        throw clash(" needs " + PortTypes.brief(type) + ", but is given " + PortTypes.brief(from));
      }
      return value;
    }
    Typed number = number(value);
    if (PortTypes.isBoolean(type)) {
      return number.constant() instanceof Number known
          ? types.constant(known.doubleValue() != 0)
          : types.test(Expr.binary(number.expr(), "!=", Expr.literal(0)));
    } else if (number.constant() != null) {
      return literals.of(number.constant().toString(), type, use, at);
    } else if (PortTypes.isReal(type) || types.fits(number.type(), type)) {
      return types.cast(number, type);
    } else if (type.getKind() != TypeKind.INT && type.getKind() != TypeKind.LONG) {
      throw clash(" needs " + type + ", but is given " + PortTypes.brief(from));
    }
    String check = type.getKind() == TypeKind.INT ? "toInt" : "toLong";
    return Typed.of(Expr.callStatic(PortTypes.SCRIPTS, check, number.expr(), place()), type, false);
  }

  Expr truth(Typed value) {
    return convert(value, types.of(TypeKind.BOOLEAN)).expr();
  }

  /** Says where an exception comes from. */
  Expr place() {
    return Expr.literal(use + " at " + at);
  }

  Typed unary(String operator, Typed operand) {
    if (operator.equals("!")) {
      return types.test(Expr.not(truth(operand)));
    }
    Typed value = operator.equals("~") ? whole(operand) : wide(number(operand));
    if (operator.equals("-") && value.constant() != null) {
      return value.constant() instanceof Long whole
          ? types.constant(-whole)
          : types.constant(-(Double) value.constant());
    }
    return Typed.of(new Expr.Prefix(operator, value.expr()), value.type(), false);
  }

  /** Any operator but {@code &&} and {@code ||}. */
  Typed binary(Typed left, String operator, Typed right) {
    if (Script.COMPARISONS.contains(operator)) {
      return types.test(compare(left, operator, right));
    } else if (operator.equals("..") || (operator.equals("+") && isText(left) && isText(right))) {
      return join(left, right);
    } else if (Set.of("&", "|", "^").contains(operator)) {
      return Typed.of(
          Expr.binary(whole(left).expr(), operator, whole(right).expr()),
          types.of(TypeKind.LONG),
          false);
    } else if (isText(left) || isText(right)) {
      throw clash(
          " applies " + operator + " to text", "to join text and a number, write .. between them.");
    }
    // As in BehaviorTree.CPP all arithmetic is real, so nothing wraps around.
    TypeMirror real = types.of(TypeKind.DOUBLE);
    return Typed.of(
        Expr.binary(convert(left, real).expr(), operator, convert(right, real).expr()),
        real,
        false);
  }

  Typed choose(Expr test, Typed whenTrue, Typed whenFalse) {
    TypeMirror type = whenTrue.constant() instanceof String ? whenFalse.type() : whenTrue.type();
    if (whenTrue.isPrimitive() && whenFalse.isPrimitive() && !types.same(type, whenFalse.type())) {
      type =
          types.of(
              PortTypes.isReal(type) || PortTypes.isReal(whenFalse.type())
                  ? TypeKind.DOUBLE
                  : TypeKind.LONG);
    }
    return Typed.of(
        new Expr.Conditional(test, convert(whenTrue, type).expr(), convert(whenFalse, type).expr()),
        type,
        false);
  }

  Expr compare(Typed left, String operator, Typed right) {
    boolean isEquality = operator.equals("==") || operator.equals("!=");
    Expr same;
    if (isText(left) && isText(right)) {
      if (!isEquality) {
        return Expr.binary(
            Expr.call(left.expr(), "compareTo", right.expr()), operator, Expr.literal(0));
      }
      same = Expr.call(left.expr(), "equals", right.expr());
    } else if (types.asEnum(left.type()).or(() -> types.asEnum(right.type())).isPresent()) {
      TypeMirror type = types.asEnum(left.type()).isPresent() ? left.type() : right.type();
      Expr one = convert(left, type).expr();
      Expr other = convert(right, type).expr();
      return isEquality
          ? Expr.binary(one, operator, other)
          : Expr.binary(Expr.call(one, "compareTo", other), operator, Expr.literal(0));
    } else if (isEquality
        && PortTypes.isBoolean(left.type())
        && PortTypes.isBoolean(right.type())) {
      same =
          right.constant() instanceof Boolean wanted
              ? (wanted ? left.expr() : Expr.not(left.expr()))
              : Expr.binary(left.expr(), "==", right.expr());
    } else {
      Typed one = number(left);
      Typed other = number(right);
      if (!isEquality || !(PortTypes.isReal(one.type()) || PortTypes.isReal(other.type()))) {
        return Expr.binary(one.expr(), operator, other.expr());
      }
      same = Expr.callStatic(PortTypes.SCRIPTS, "same", one.expr(), other.expr());
    }
    return operator.equals("==") ? same : Expr.not(same);
  }

  private Typed join(Typed left, Typed right) {
    if (left.constant() instanceof String head
        && (right.constant() instanceof String || right.constant() instanceof Long)) {
      return literals.of(head + right.constant(), types.string(), use, at);
    }
    ClassName type = PortTypes.SCRIPTS.peerClass("Joiner");
    // A longer chain goes on in the joiner of its left part.
    Expr joiner =
        left.expr() instanceof Expr.Call end && end.method().equals("end") && end.target() != null
            ? end.target()
            : add(
                Expr.call(
                    stores.add(
                        "text",
                        "joiner",
                        type,
                        new Expr.New(type, List.of()),
                        Store.OnReset.KEEP,
                        at),
                    "begin"),
                left);
    return Typed.of(Expr.call(add(joiner, right), "end"), types.string(), false);
  }

  private Expr add(Expr joiner, Typed part) {
    Expr text =
        isText(part)
            ? part.expr()
            : types.asEnum(part.type()).isPresent()
                ? Expr.call(part.expr(), "name")
                : number(part).expr();
    return Expr.call(joiner, "add", text);
  }

  /** A boolean counts as 0 or 1, and a constant text as the number that it spells. */
  private Typed number(Typed value) {
    if (value.constant() instanceof String text) {
      return PortText.whole(text)
          .map(types::constant)
          .or(() -> PortText.truth(text).map(truth -> types.constant(truth ? 1L : 0L)))
          .orElseGet(() -> literals.of(text, types.of(TypeKind.DOUBLE), use, at));
    } else if (value.constant() instanceof Boolean truth) {
      return types.constant(truth ? 1L : 0L);
    } else if (PortTypes.isBoolean(value.type())) {
      return Typed.of(
          new Expr.Conditional(value.expr(), Expr.literal(1), Expr.literal(0)),
          types.of(TypeKind.INT),
          false);
    } else if (!value.isPrimitive()) {
      throw clash(" needs a number or a boolean, but is given " + PortTypes.brief(value.type()));
    }
    return value;
  }

  private Typed whole(Typed value) {
    return convert(value, types.of(TypeKind.LONG));
  }

  private Typed wide(Typed number) {
    return convert(
        number, types.of(PortTypes.isReal(number.type()) ? TypeKind.DOUBLE : TypeKind.LONG));
  }

  private boolean isText(Typed value) {
    return types.isText(value.type());
  }

  private Rejection clash(String what) {
    return clash(
        what,
        "give the key a type that fits, in the ports that use it or as a field of the robot.");
  }

  private Rejection clash(String what, String fix) {
    return Problem.TYPE_CLASH.reject(at, use + what + ".", fix);
  }
}
