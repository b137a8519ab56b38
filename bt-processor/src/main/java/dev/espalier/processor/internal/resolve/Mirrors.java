package dev.espalier.processor.internal.resolve;

import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.QualifiedNameable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/** Questions about elements and types that need nothing of the compiler. */
public final class Mirrors {
  private Mirrors() {}

  public static boolean isStatic(Element element) {
    return element.getModifiers().contains(Modifier.STATIC);
  }

  static boolean isFinal(Element element) {
    return element.getModifiers().contains(Modifier.FINAL);
  }

  static boolean isPrivate(Element element) {
    return element.getModifiers().contains(Modifier.PRIVATE);
  }

  public static String nameOf(Element element) {
    return element.getSimpleName().toString();
  }

  public static String fullName(QualifiedNameable element) {
    return element.getQualifiedName().toString();
  }

  static TypeElement classOf(DeclaredType type) {
    return (TypeElement) type.asElement();
  }

  /** The element and those around it, innermost first. */
  static Stream<Element> withEnclosing(Element element) {
    return Stream.iterate(element, Objects::nonNull, Element::getEnclosingElement);
  }

  /** The top-level class that holds a member or a nested class. */
  static Element outermost(Element element) {
    return element.getEnclosingElement() instanceof TypeElement outer ? outermost(outer) : element;
  }

  /** The component of an array, the type arguments of a class, or the bound of a wildcard. */
  static Stream<? extends TypeMirror> partsOf(TypeMirror type) {
    return switch (type.getKind()) {
      case ARRAY -> Stream.of(((ArrayType) type).getComponentType());
      case DECLARED -> ((DeclaredType) type).getTypeArguments().stream();
      case WILDCARD ->
          Stream.of(((WildcardType) type).getExtendsBound(), ((WildcardType) type).getSuperBound())
              .filter(Objects::nonNull);
      default -> Stream.empty();
    };
  }

  /** The class and the interfaces that a type extends or implements directly. */
  public static Stream<TypeElement> parentsOf(TypeElement type) {
    return Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
        .filter(parent -> parent.getKind() == TypeKind.DECLARED)
        .map(parent -> classOf((DeclaredType) parent));
  }

  /** Whether this method or class declares the type variable. */
  static boolean declares(Element generic, TypeVariable variable) {
    return variable.asElement() instanceof TypeParameterElement parameter
        && generic.equals(parameter.getGenericElement());
  }

  /** A constant as text; that of an enum gives its name. */
  static String textOf(Object constant) {
    return constant instanceof VariableElement named ? nameOf(named) : String.valueOf(constant);
  }

  /** Whether an object of the class needs one of the class around it. */
  static boolean isInner(TypeElement type) {
    return type.getNestingKind().isNested() && !isStatic(type);
  }

  /** The value of a constant field; a constant of an enum stands for itself. */
  static @Nullable Object constantOf(VariableElement field) {
    return field.getKind() == ElementKind.ENUM_CONSTANT ? field : field.getConstantValue();
  }
}
