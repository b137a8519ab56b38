package dev.espalier.processor.internal.xml;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Store;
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
  final PortTypes types;
  final Enums enums;
  private final Literals literals;
  private final Stores stores;
  private final String use;
  private final Origin at;

  Coercions(Context context, String use, Origin at) {
    types = context.types();
    enums = context.enums();
    literals = context.literals();
    stores = context.stores();
    this.use = use;
    this.at = at;
  }

  /**
   * The value as this type, which is not text unless it is. A number that would lose something
   * throws.
   */
  Typed convert(Typed value, TypeMirror type) {
    TypeMirror from = value.type();
    Optional<TypeElement> asEnum = types.asEnum(type);
    if (types.same(from, type)) {
      return value;
    } else if (value.constant() instanceof String text && !type.getKind().isPrimitive()) {
      return literals.of(text, type, use, at);
    } else if (asEnum.isPresent() && types.isPlain(from)) {
      Typed number = number(value, asEnum);
      return number.constant() != null
          ? literals.of(number.constant().toString(), type, use, at)
          : Typed.of(
              Expr.callStatic(
                  PortTypes.SCRIPTS, "constant", enums.table(asEnum), number.expr(), place()),
              type,
              false);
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
    } else if (number.constant() instanceof Double real
        && Double.isFinite(real)
        && !PortTypes.isReal(type)) {
      return literals.of(BigDecimal.valueOf(real).toPlainString(), type, use, at);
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

  /**
   * A boolean counts as 0 or 1, a constant as its ordinal, and text as the number that it spells.
   */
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
      return computed(
          Expr.callStatic(PortTypes.TEXTS, "number", value.expr(), enums.table(names), place()),
          TypeKind.DOUBLE);
    } else if (!value.isPrimitive()) {
      throw clash(" needs a number or a boolean, but is given " + PortTypes.brief(value.type()));
    }
    return value;
  }

  /** The constant of this name, from the enum that its place expects if that has it. */
  Typed enumerator(String name, @Nullable TypeMirror expected) {
    List<TypeElement> candidates = enums.with(name);
    Optional<TypeElement> meant =
        Optional.ofNullable(expected).flatMap(types::asEnum).filter(candidates::contains);
    if (meant.isEmpty() && enums.number(name).isEmpty()) {
      throw clash(
          " names " + name + ", which has different numbers in " + candidates,
          "use it with a key of its enum, or rename one of the constants.");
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
            : add(Expr.call(newJoiner(), "begin"), left, ofLeft);
    return Typed.of(Expr.call(add(joiner, right, ofRight), "end"), types.string(), false);
  }

  private Expr newJoiner() {
    ClassName type = PortTypes.SCRIPTS.peerClass("Joiner");
    return stores.add("text", "joiner", type, new Expr.New(type, List.of()), Store.OnReset.KEEP);
  }

  private Expr add(Expr joiner, Typed part, Content content) {
    if (isText(part)) {
      return "".equals(part.constant()) ? joiner : Expr.call(joiner, "add", part.expr());
    } else if (content.isAmbiguous()) {
      throw clash(
          " turns a number into text that BehaviorTree.CPP writes as 1 or as 1.000000, depending on which write to its key comes first",
          "give the key one first value, such as 0 or 0.0, before anything else writes it.");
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

  /** Says where an exception comes from. */
  Expr place() {
    return Expr.literal(use + " at " + at);
  }

  Rejection clash(String what, String fix) {
    return Problem.TYPE_CLASH.reject(at, use + what + ".", fix);
  }

  private Rejection clash(String what) {
    return clash(
        what,
        "give the key a type that fits, in the ports that use it or as a field of the robot.");
  }
}
