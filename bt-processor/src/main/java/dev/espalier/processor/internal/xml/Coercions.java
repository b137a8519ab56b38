package dev.espalier.processor.internal.xml;

import static dev.espalier.compiler.internal.model.Store.OnReset.KEEP;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.xml.PortText;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.xml.Content.Trait;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Converts between numbers, truth values, constants and text, as BehaviorTree.CPP does. */
final class Coercions {
  private static final ClassName JOINER = PortTypes.SCRIPTS.peerClass("Joiner");

  final PortTypes types;
  final Enums enums;
  private final Literals literals;
  private final Stores stores;
  private final String use;
  private final Origin at;

  /** Messages begin with {@code use}. */
  Coercions(Context context, String use, Origin at) {
    types = context.types();
    enums = context.enums();
    literals = context.literals();
    stores = context.stores();
    this.use = use;
    this.at = at;
  }

  /** The value as this type, which is text only if the value is. A lossy conversion throws. */
  Typed convert(Typed value, TypeMirror type) {
    TypeMirror from = value.type();
    Optional<TypeElement> asEnum = types.asEnum(type);
    if (types.same(from, type)) {
      return value;
    } else if (value.constant() instanceof String text && !type.getKind().isPrimitive()) {
      return literals.of(text, type, use, at);
    } else if (asEnum.isPresent() && types.isPlain(from)) {
      Typed number = number(value, asEnum);
      if (number.constant() != null) {
        return literals.of(number.constant().toString(), type, use, at);
      }
      Expr table = enums.table(asEnum);
      Expr found = Expr.callStatic(PortTypes.SCRIPTS, "constant", table, number.expr(), place());
      return Typed.of(found, type, false);
    } else if (!type.getKind().isPrimitive()) {
      if (!types.fits(from, type)) {
        throw XmlMessages.WRONG_TYPE.reject(at, use, PortTypes.brief(type), PortTypes.brief(from));
      }
      return value;
    }
    Typed number = number(value);
    if (PortTypes.isBoolean(type)) {
      return number.constant() instanceof Number known
          ? types.constant(known.doubleValue() != 0)
          : types.test(Expr.binary(number.expr(), "!=", Expr.literal(0)));
    } else if (number.constant() instanceof Double real
        && Double.isFinite(real)
        && !PortTypes.isReal(type)) {
      return literals.of(BigDecimal.valueOf(real).toPlainString(), type, use, at);
    } else if (number.constant() != null) {
      return literals.of(number.constant().toString(), type, use, at);
    } else if (PortTypes.isReal(type) || types.fits(number.type(), type)) {
      return types.cast(number, type);
    } else if (type.getKind() != TypeKind.INT && type.getKind() != TypeKind.LONG) {
      throw XmlMessages.WRONG_TYPE.reject(at, use, type, PortTypes.brief(from));
    }
    String check = type.getKind() == TypeKind.INT ? "toInt" : "toLong";
    return Typed.of(checked(check, number.expr()), type, false);
  }

  Expr truth(Typed value) {
    return convert(value, types.of(TypeKind.BOOLEAN)).expr();
  }

  /** A boolean counts as 0 or 1, a constant as its ordinal, and text as the number it spells. */
  Typed number(Typed value) {
    return number(value, Optional.empty());
  }

  /** Text may name a constant of this enum, or else of any. */
  Typed number(Typed value, Optional<TypeElement> names) {
    if (value.constant() instanceof String text) {
      return PortText.whole(text)
          .or(() -> PortText.truth(text).map(truth -> truth ? 1L : 0L))
          .or(() -> enums.number(text).map(Integer::longValue))
          .map(types::constant)
          .orElseGet(() -> literals.of(text, types.of(TypeKind.DOUBLE), use, at));
    } else if (value.constant() instanceof Boolean truth) {
      return types.constant(truth ? 1L : 0L);
    } else if (PortTypes.isBoolean(value.type())) {
      return computed(
          new Expr.Conditional(value.expr(), Expr.literal(1), Expr.literal(0)), TypeKind.INT);
    } else if (types.asEnum(value.type()).isPresent()) {
      return computed(Expr.call(value.expr(), "ordinal"), TypeKind.INT);
    } else if (isText(value)) {
      return real("number", value.expr(), enums.table(names), place());
    } else if (!value.isPrimitive()) {
      throw XmlMessages.WRONG_TYPE.reject(
          at, use, "a number or a boolean", PortTypes.brief(value.type()));
    }
    return value;
  }

  /** The constant of this name, from the enum that its place expects if that has it. */
  Typed enumerator(String name, @Nullable TypeMirror expected) {
    List<TypeElement> candidates = enums.with(name);
    Optional<TypeElement> meant =
        Optional.ofNullable(expected).flatMap(types::asEnum).filter(candidates::contains);
    if (meant.isEmpty() && enums.number(name).isEmpty()) {
      throw XmlMessages.AMBIGUOUS_CONSTANT.reject(at, use, name, candidates);
    }
    return meant
        .or(() -> candidates.stream().findFirst())
        .flatMap(type -> literals.constant(type, name))
        .orElseGet(() -> types.constant(enums.number(name).orElseThrow().longValue()));
  }

  /** The value as text. */
  Typed text(Typed value, Content content) {
    return isText(value) ? value : join(types.constant(""), Content.ANY_TEXT, value, content);
  }

  Typed join(Typed left, Content ofLeft, Typed right, Content ofRight) {
    if (left.constant() instanceof String head
        && (right.constant() instanceof String
            || (right.constant() instanceof Long && !ofRight.has(Trait.PRINTS_REAL)))) {
      return literals.of(head + right.constant(), types.string(), use, at);
    }
    // A longer chain goes on in the joiner of its left part.
    Expr joiner =
        left.expr() instanceof Expr.Call end && end.method().equals("end") && end.target() != null
            ? end.target()
            : add(Expr.call(stores.addNew("text", "joiner", JOINER, KEEP), "begin"), left, ofLeft);
    return Typed.of(Expr.call(add(joiner, right, ofRight), "end"), types.string(), false);
  }

  private Expr add(Expr joiner, Typed part, Content content) {
    if (isText(part)) {
      return "".equals(part.constant()) ? joiner : Expr.call(joiner, "add", part.expr());
    } else if (content.isAmbiguous()) {
      throw XmlMessages.AMBIGUOUS_DIGITS.reject(at, use);
    }
    Typed number = number(part);
    return content.has(Trait.PRINTS_REAL)
        ? Expr.call(joiner, "add", types.cast(number, types.of(TypeKind.DOUBLE)).expr())
        : Expr.call(joiner, PortTypes.isReal(number.type()) ? "addWhole" : "add", number.expr());
  }

  boolean isText(Typed value) {
    return types.isText(value.type());
  }

  Typed computed(Expr code, TypeKind kind) {
    return Typed.of(code, types.of(kind), false);
  }

  /** The result of a method of the runtime's {@code Texts} that gives a real number. */
  Typed real(String method, Expr... arguments) {
    return computed(Expr.callStatic(PortTypes.TEXTS, method, arguments), TypeKind.DOUBLE);
  }

  /** A call of a method of the runtime's {@code Scripts} that throws for a bad value. */
  Expr checked(String method, Expr value) {
    return Expr.callStatic(PortTypes.SCRIPTS, method, value, place());
  }

  /** Says where an exception comes from. */
  private Expr place() {
    return Expr.literal(use + " at " + at);
  }
}
