package dev.espalier.processor.internal.resolve;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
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
        key -> key.getEnclosedElements().stream().collect(Collectors.groupingBy(Mirrors::nameOf)));
  }

  /** The type and its supertypes: classes before interfaces, and each before those it extends. */
  public List<TypeElement> lineage(TypeElement type) {
    return lineages.computeIfAbsent(type, this::findLineage);
  }

  private List<TypeElement> findLineage(TypeElement type) {
    List<TypeElement> order = new ArrayList<>();
    addLineage(type, new HashSet<>(Set.of(object)), order);
    order.sort(Comparator.comparing(each -> each.getKind().isInterface()));
    order.add(object);
    return List.copyOf(order);
  }

  /** The same for all that a value of this type is known to be. */
  public List<TypeElement> lineage(TypeMirror type) {
    return bounds(type).stream()
        .flatMap(bound -> lineage(Mirrors.classOf(bound)).stream())
        .distinct()
        .toList();
  }

  private static void addLineage(TypeElement type, Set<TypeElement> seen, List<TypeElement> order) {
    if (seen.add(type)) {
      Mirrors.parentsOf(type).forEach(parent -> addLineage(parent, seen, order));
      order.add(0, type);
    }
  }

  /** The first of its bounds, as a class. */
  TypeElement classOf(TypeMirror type) {
    return Mirrors.classOf(bounds(type).get(0));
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

  /** Every member of a type's lineage with a name, nearest first, even hidden and overridden. */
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

  Optional<TypeElement> nestedType(TypeElement type, String name) {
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
    List<? extends Element> ofObject = object.getEnclosedElements();
    List<ExecutableElement> abstractMethods =
        names(type).stream()
            .flatMap(name -> methods(type, name).stream())
            .filter(method -> method.getModifiers().contains(Modifier.ABSTRACT))
            .filter(method -> Collections.disjoint(withOverridden(type, method), ofObject))
            .toList();
    return abstractMethods.size() == 1 ? Optional.of(abstractMethods.get(0)) : Optional.empty();
  }

  /** The method, and those that it overrides as a member of this type. */
  public List<ExecutableElement> withOverridden(TypeMirror type, ExecutableElement method) {
    return ElementFilter.methodsIn(all(type, Mirrors.nameOf(method))).stream()
        .filter(other -> other.equals(method) || mayOverride(type, method, other))
        .toList();
  }

  private boolean mayOverride(TypeMirror type, ExecutableElement one, ExecutableElement other) {
    return isVirtual(one) && isVirtual(other) && sameSignature(type, one, other);
  }

  /** The method itself, or its override, if a call on this type can choose it. */
  Optional<ExecutableElement> overriding(TypeMirror type, ExecutableElement method) {
    return methods(type, Mirrors.nameOf(method)).stream()
        .filter(candidate -> withOverridden(type, candidate).contains(method))
        .findFirst();
  }

  /** The type of a member as seen through a value of this type. */
  public TypeMirror typeOf(TypeMirror type, Element member) {
    return boundWith(type, member)
        .map(bound -> types.asMemberOf(withDeclaredBounds(bound), member))
        .orElse(member.asType());
  }

  ExecutableType signatureOf(TypeMirror type, ExecutableElement method) {
    return (ExecutableType) typeOf(type, method);
  }

  /** The class of {@link #boundWith}, for a member that the type is known to have. */
  TypeElement classWith(TypeMirror type, Element member) {
    return Mirrors.classOf(boundWith(type, member).orElseThrow());
  }

  /** Of the types that a value is known to have, the one that gives it a member. */
  Optional<DeclaredType> boundWith(TypeMirror type, Element member) {
    return bounds(type).stream()
        .filter(bound -> lineage(Mirrors.classOf(bound)).contains(ownerOf(member)))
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
        TypeMirror upper = ((WildcardType) arguments.get(i)).getExtendsBound();
        TypeMirror given = types.erasure(upper == null ? object.asType() : upper);
        TypeParameterElement parameter = Mirrors.classOf(type).getTypeParameters().get(i);
        if (!parameter.getBounds().stream()
            .allMatch(bound -> types.isSubtype(given, types.erasure(bound)))) {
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
    TypeElement element = Mirrors.classOf(type);
    TypeMirror[] array = arguments.toArray(TypeMirror[]::new);
    return type.getEnclosingType().getKind() == TypeKind.DECLARED && !Mirrors.isStatic(element)
        ? types.getDeclaredType((DeclaredType) type.getEnclosingType(), element, array)
        : types.getDeclaredType(element, array);
  }

  private boolean sameSignature(TypeMirror type, ExecutableElement one, ExecutableElement other) {
    return one.getParameters().size() == other.getParameters().size()
        && types.isSubsignature(signatureOf(type, one), signatureOf(type, other));
  }

  static boolean isVirtual(ExecutableElement method) {
    return !Mirrors.isStatic(method) && !Mirrors.isPrivate(method);
  }

  private boolean isInherited(Element member, TypeMirror type) {
    TypeElement owner = ownerOf(member);
    Stream<Element> classes = bounds(type).stream().map(DeclaredType::asElement);
    boolean isStaticMethod = member.getKind() == ElementKind.METHOD && Mirrors.isStatic(member);
    if (Mirrors.isPrivate(member) || (isStaticMethod && owner.getKind().isInterface())) {
      return classes.anyMatch(owner::equals);
    }
    boolean leavesPackage =
        !Collections.disjoint(member.getModifiers(), Set.of(Modifier.PUBLIC, Modifier.PROTECTED));
    return classes.anyMatch(subtype -> leavesPackage || inSamePackage(subtype, member));
  }

  public boolean inSamePackage(Element one, Element other) {
    return Mirrors.fullName(elements.getPackageOf(one))
        .equals(Mirrors.fullName(elements.getPackageOf(other)));
  }

  /** Whether an element is public, or else not private and in the package of its user. */
  boolean isOpenTo(Element user, Element element) {
    return element.getModifiers().contains(Modifier.PUBLIC)
        || (!Mirrors.isPrivate(element) && inSamePackage(element, user));
  }
}
