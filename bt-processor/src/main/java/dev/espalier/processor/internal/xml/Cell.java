package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.function.Supplier;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The place of one key's value: a key object, or a plain field of the robot. */
final class Cell {
  final String name;
  final TypeMirror type;
  private final @Nullable Expr field;
  private final Supplier<Expr> makeKey;
  private @Nullable Expr key;

  /** A field gets a key object only if something asks for one. */
  Cell(String name, TypeMirror type, @Nullable Expr field, Supplier<Expr> makeKey) {
    this.name = name;
    this.type = type;
    this.field = field;
    this.makeKey = makeKey;
  }

  Expr key() {
    if (key == null) {
      key = makeKey.get();
    }
    return key;
  }

  boolean isPlainField() {
    return field != null;
  }

  boolean isAlwaysSet() {
    return field != null && type.getKind().isPrimitive();
  }

  /** It throws if the key is not set. */
  Typed read() {
    Expr value = field != null && isAlwaysSet() ? field : Expr.call(key(), "get");
    return Typed.of(value, type, false);
  }

  Expr isSet() {
    return isAlwaysSet() ? Expr.literal(true) : Expr.call(key(), "isSet");
  }

  /** A statement. */
  Expr write(Expr value) {
    return field != null ? Expr.binary(field, "=", value) : Expr.call(key(), "set", value);
  }

  /** An expression that has the value. */
  Expr assign(Expr value) {
    return field != null
        ? write(value)
        : Expr.callStatic(PortTypes.SCRIPTS, "assign", key(), value);
  }
}
