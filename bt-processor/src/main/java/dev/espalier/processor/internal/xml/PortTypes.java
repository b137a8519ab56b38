package dev.espalier.processor.internal.xml;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.keys.Sort;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.processor.internal.resolve.Destination;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** The Java types of ports and keys. */
final class PortTypes {
  private static final ClassName ANY_KEY = runtime("AnyKey");
  static final ClassName SCRIPTS = ClassName.get(Library.FAULTS.packageName(), "Scripts");
  static final ClassName TEXTS = SCRIPTS.peerClass("Texts");
  private static final ClassName KEY = runtime("Key");
  private static final Map<TypeKind, ClassName> PRIMITIVE_KEYS =
      Map.of(
          TypeKind.INT,
          runtime("IntKey"),
          TypeKind.LONG,
          runtime("LongKey"),
          TypeKind.DOUBLE,
          runtime("DoubleKey"),
          TypeKind.BOOLEAN,
          runtime("BooleanKey"));

  final Destination destination;
  final Workspace workspace;
  private final Types types;

  PortTypes(Destination destination) {
    this.destination = destination;
    workspace = destination.workspace();
    types = workspace.types();
  }

  private static ClassName runtime(String name) {
    return Library.STATUS.peerClass(name);
  }

  TypeMirror string() {
    return workspace.type("java.lang.String");
  }

  TypeMirror of(TypeKind primitive) {
    return workspace.primitive(primitive);
  }

  TypeMirror of(Sort sort) {
    return switch (sort) {
      case TESTED, BOOLEAN -> of(TypeKind.BOOLEAN);
      case INT, LONG -> of(TypeKind.LONG);
      case NUMBER, REAL -> of(TypeKind.DOUBLE);
      case UNKNOWN, QUOTED, TEXT -> string();
    };
  }

  /** The type that a loop or a BlackboardCheck of this sort is for. */
  TypeMirror item(Sort sort) {
    return sort == Sort.INT ? of(TypeKind.INT) : of(sort);
  }

  boolean isKey(TypeMirror type) {
    return workspace.as(type, ANY_KEY).isPresent();
  }

  /** What a key of this type holds; nothing for an AnyKey. */
  Optional<TypeMirror> held(TypeMirror key) {
    for (Map.Entry<TypeKind, ClassName> primitive : PRIMITIVE_KEYS.entrySet()) {
      if (workspace.as(key, primitive.getValue()).isPresent()) {
        return Optional.of(of(primitive.getKey()));
      }
    }
    return workspace
        .as(key, KEY)
        .flatMap(found -> found.getTypeArguments().stream().findFirst())
        .map(workspace::known);
  }

  /** The type in which a key holds a value of this type. */
  TypeMirror stored(TypeMirror value) {
    return switch (value.getKind()) {
      case BYTE, SHORT, CHAR -> of(TypeKind.INT);
      case FLOAT -> of(TypeKind.DOUBLE);
      default -> value;
    };
  }

  /** The type of the key that holds a value of this type. */
  TypeName keyFor(TypeMirror value) {
    ClassName primitive = PRIMITIVE_KEYS.get(stored(value).getKind());
    return primitive != null ? primitive : ParameterizedTypeName.get(KEY, destination.name(value));
  }

  boolean same(TypeMirror one, TypeMirror other) {
    return types.isSameType(one, other);
  }

  /**
   * Whether a parameter takes the value as it is, without boxing. No key holds a float, so a double
   * may become one.
   */
  boolean fits(TypeMirror value, TypeMirror parameter) {
    return (value.getKind() == TypeKind.DOUBLE && parameter.getKind() == TypeKind.FLOAT)
        || (value.getKind().isPrimitive() == parameter.getKind().isPrimitive()
            && types.isAssignable(value, parameter));
  }

  boolean isText(TypeMirror type) {
    return workspace.is(type, ClassName.get(String.class));
  }

  /** Whether scripts can compute with it, and convert it. */
  boolean isPlain(TypeMirror type) {
    return type.getKind().isPrimitive() || isText(type) || asEnum(type).isPresent();
  }

  Optional<TypeElement> asEnum(TypeMirror type) {
    return types.asElement(type) instanceof TypeElement element
            && element.getKind() == ElementKind.ENUM
        ? Optional.of(element)
        : Optional.empty();
  }

  static boolean isReal(TypeMirror type) {
    return type.getKind() == TypeKind.DOUBLE || type.getKind() == TypeKind.FLOAT;
  }

  static boolean isBoolean(TypeMirror type) {
    return type.getKind() == TypeKind.BOOLEAN;
  }

  /** A type or a method as a message names it, without packages. */
  static String brief(Object type) {
    return type.toString().replaceAll("[\\w.]*\\.", "");
  }

  Typed constant(Object value) {
    return Typed.constant(workspace, value);
  }

  Typed test(Expr test) {
    return Typed.of(test, of(TypeKind.BOOLEAN), false);
  }

  /** The value with exactly this type, so that Java picks the overload that was meant. */
  Typed cast(Typed value, TypeMirror type) {
    return same(value.type(), type)
        ? value
        : Typed.of(new Expr.Cast(destination.name(type), value.expr()), type, value.fixed());
  }
}
