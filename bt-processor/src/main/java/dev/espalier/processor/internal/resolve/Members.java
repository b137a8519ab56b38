package dev.espalier.processor.internal.resolve;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Looks up the members of types by name, inherited ones included. */
public final class Members {
  private final Types types;
  private final Elements elements;
  private final TypeElement object;
  private final Map<TypeElement, Map<String, List<Element>>> byName = new HashMap<>();
  private final Map<TypeElement, List<TypeElement>> lineages = new HashMap<>();

  /** A large tree asks for the same few members thousands of times. */
  private final IdentityHashMap<TypeMirror, Map<String, List<Element>>> found =
      new IdentityHashMap<>();

  Members(Types types, Elements elements) {
    this.types = types;
    this.elements = elements;
    object = elements.getTypeElement("java.lang.Object");
  }

  /** The type that declares a field or a method. */
  public static TypeElement ownerOf(Element member) {
    return (TypeElement) Objects.requireNonNull(member.getEnclosingElement());
  }

  /** The members that a type itself declares under a name. */
  public List<Element> declared(TypeElement type, String name) {
    return index(type).getOrDefault(name, List.of());
  }

  private Map<String, List<Element>> index(TypeElement type) {
    return byName.computeIfAbsent(
        type,
        key ->
            type.getEnclosedElements().stream()
                .collect(Collectors.groupingBy(member -> member.getSimpleName().toString())));
  }

  /**
   * The type and its supertypes: classes before interfaces, and each before those that it extends.
   */
  public List<TypeElement> lineage(TypeElement type) {
    return lineages.computeIfAbsent(
        type,
        key -> {
          Deque<TypeElement> order = new ArrayDeque<>();
          addLineage(type, new HashSet<>(Set.of(object)), order);
          return Stream.concat(
                  order.stream().sorted(Comparator.comparing(t -> t.getKind().isInterface())),
                  Stream.of(object))
              .toList();
        });
  }

  /** The same for all that a value of this type is known to be. */
  public List<TypeElement> lineage(TypeMirror type) {
    return bounds(type).stream()
        .flatMap(bound -> lineage((TypeElement) bound.asElement()).stream())
        .distinct()
        .toList();
  }

  private void addLineage(TypeElement type, Set<TypeElement> seen, Deque<TypeElement> order) {
    if (seen.add(type)) {
      Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
          .filter(parent -> parent.getKind() == TypeKind.DECLARED)
          .forEach(parent -> addLineage((TypeElement) types.asElement(parent), seen, order));
      order.push(type);
    }
  }

  /** The class or interface types that a value of this type is known to have. */
  public List<DeclaredType> bounds(TypeMirror type) {
    return switch (type.getKind()) {
      case DECLARED -> List.of((DeclaredType) type);
      case TYPEVAR -> bounds(((TypeVariable) type).getUpperBound());
      case INTERSECTION ->
          ((IntersectionType) type)
              .getBounds().stream().flatMap(bound -> bounds(bound).stream()).toList();
      case ARRAY -> List.of((DeclaredType) object.asType());
      default -> List.of();
    };
  }

  /**
   * Every member of a type and its supertypes under a name, nearest first, hidden and overridden
   * ones too.
   */
  public List<Element> all(TypeMirror type, String name) {
    return found
        .computeIfAbsent(type, key -> new HashMap<>())
        .computeIfAbsent(name, key -> search(type, name));
  }

  private List<Element> search(TypeMirror type, String name) {
    return lineage(type).stream().flatMap(owner -> declared(owner, name).stream()).toList();
  }

  public Set<String> names(TypeMirror type) {
    return lineage(type).stream()
        .flatMap(owner -> index(owner).keySet().stream())
        .collect(Collectors.toSet());
  }

  public Optional<VariableElement> field(TypeMirror type, String name) {
    return ElementFilter.fieldsIn(all(type, name)).stream()
        .filter(field -> isInherited(field, type))
        .findFirst();
  }

  public Optional<TypeElement> nestedType(TypeElement type, String name) {
    return ElementFilter.typesIn(all(type.asType(), name)).stream()
        .filter(nested -> isInherited(nested, type.asType()))
        .findFirst();
  }

  /** The methods that a call on this type can choose from. */
  public List<ExecutableElement> methods(TypeMirror type, String name) {
    List<ExecutableElement> visible = new ArrayList<>();
    for (ExecutableElement method : ElementFilter.methodsIn(all(type, name))) {
      if (isInherited(method, type)
          && visible.stream().noneMatch(nearer -> sameSignature(type, nearer, method))) {
        visible.add(method);
      }
    }
    return visible;
  }

  /** The one method that a lambda of this type implements. */
  public Optional<ExecutableElement> functionOf(TypeMirror type) {
    List<TypeElement> lineage = lineage(type);
    if (lineage.isEmpty()
        || !lineage.stream()
            .allMatch(owner -> owner.equals(object) || owner.getKind().isInterface())) {
      return Optional.empty();
    }
    List<ExecutableElement> open =
        names(type).stream()
            .flatMap(name -> methods(type, name).stream())
            .filter(method -> method.getModifiers().contains(Modifier.ABSTRACT))
            .filter(
                method ->
                    withOverridden(type, method).stream()
                        .noneMatch(other -> ownerOf(other).equals(object)))
            .toList();
    return open.size() == 1 ? Optional.of(open.get(0)) : Optional.empty();
  }

  /** The method, and those that it overrides as a member of this type. */
  public List<ExecutableElement> withOverridden(TypeMirror type, ExecutableElement method) {
    return ElementFilter.methodsIn(all(type, method.getSimpleName().toString())).stream()
        .filter(
            other ->
                other.equals(method)
                    || (isInstanceMember(other)
                        && isInstanceMember(method)
                        && sameSignature(type, method, other)))
        .toList();
  }

  /** The method itself, or its override, if a call on this type can choose it. */
  Optional<ExecutableElement> overriding(TypeMirror type, ExecutableElement method) {
    return methods(type, method.getSimpleName().toString()).stream()
        .filter(candidate -> withOverridden(type, candidate).contains(method))
        .findFirst();
  }

  /** The type of a member as seen through a value of this type. */
  public TypeMirror typeOf(TypeMirror type, Element member) {
    return boundWith(type, member)
        .map(bound -> types.asMemberOf(withDeclaredBounds(bound), member))
        .orElse(member.asType());
  }

  /** Of the types that a value is known to have, the one that gives it a member. */
  Optional<DeclaredType> boundWith(TypeMirror type, Element member) {
    return bounds(type).stream()
        .filter(bound -> lineage((TypeElement) bound.asElement()).contains(ownerOf(member)))
        .findFirst();
  }

  /**
   * A wildcard also has the bounds that the class declares: a {@code Slot<?>} holds a motor if its
   * parameter is {@code M extends Motor}. Eclipse's compiler does not implement {@code
   * Types.capture}, so the parameter itself stands for the unknown type.
   */
  DeclaredType withDeclaredBounds(DeclaredType type) {
    List<TypeMirror> arguments = new ArrayList<>(type.getTypeArguments());
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i).getKind() == TypeKind.WILDCARD) {
        TypeMirror given =
            Objects.requireNonNullElse(
                ((WildcardType) arguments.get(i)).getExtendsBound(), object.asType());
        TypeParameterElement parameter =
            ((TypeElement) type.asElement()).getTypeParameters().get(i);
        if (!parameter.getBounds().stream()
            .allMatch(bound -> types.isSubtype(types.erasure(given), types.erasure(bound)))) {
          arguments.set(i, types.getWildcardType(parameter.asType(), null));
        }
      }
    }
    return withArguments(type, arguments);
  }

  /** The same class with other type arguments. */
  DeclaredType withArguments(DeclaredType type, List<TypeMirror> arguments) {
    if (arguments.equals(List.copyOf(type.getTypeArguments()))) {
      return type;
    }
    TypeElement element = (TypeElement) type.asElement();
    TypeMirror[] array = arguments.toArray(TypeMirror[]::new);
    return type.getEnclosingType().getKind() == TypeKind.DECLARED
            && !element.getModifiers().contains(Modifier.STATIC)
        ? types.getDeclaredType((DeclaredType) type.getEnclosingType(), element, array)
        : types.getDeclaredType(element, array);
  }

  private boolean sameSignature(TypeMirror type, ExecutableElement one, ExecutableElement other) {
    return one.getParameters().size() == other.getParameters().size()
        && types.isSubsignature(
            (ExecutableType) typeOf(type, one), (ExecutableType) typeOf(type, other));
  }

  private static boolean isInstanceMember(ExecutableElement method) {
    return !method.getModifiers().contains(Modifier.STATIC)
        && !method.getModifiers().contains(Modifier.PRIVATE);
  }

  private boolean isInherited(Element member, TypeMirror type) {
    boolean staysHome =
        member.getModifiers().contains(Modifier.PRIVATE)
            || (member.getKind() == ElementKind.METHOD
                && member.getModifiers().contains(Modifier.STATIC)
                && ownerOf(member).getKind().isInterface());
    boolean leavesPackage =
        member.getModifiers().contains(Modifier.PUBLIC)
            || member.getModifiers().contains(Modifier.PROTECTED);
    return bounds(type).stream()
        .map(DeclaredType::asElement)
        .anyMatch(
            heir ->
                staysHome
                    ? heir.equals(ownerOf(member))
                    : leavesPackage || arePackageMates(heir, member));
  }

  boolean arePackageMates(Element one, Element other) {
    return elements
        .getPackageOf(one)
        .getQualifiedName()
        .contentEquals(elements.getPackageOf(other).getQualifiedName());
  }
}
