package dev.espalier.processor.internal.resolve;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.Filer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** What one round of processing knows. The compiler's elements do not outlive their round. */
public final class Workspace {
  private final Elements elements;
  private final Types types;
  private final Filer filer;
  private final Host host;
  private final Members members;
  private final Sources sources;
  private final Anchors anchors;
  private final Audit audit;
  private final Inputs inputs = new Inputs();
  private final Set<String> treeNames;
  private final Set<String> typeNames;
  private final Map<TypeElement, List<TypeElement>> subtypes = new HashMap<>();
  private final Map<String, Optional<TypeElement>> typesByName = new HashMap<>();

  /**
   * Starts a round.
   *
   * @param treeNames the simple names of the classes that we are to generate
   * @param typeNames the qualified names of the user's types in this compilation
   */
  public Workspace(
      ProcessingEnvironment environment,
      Host host,
      Anchors anchors,
      Set<String> treeNames,
      Set<String> typeNames) {
    elements = environment.getElementUtils();
    types = environment.getTypeUtils();
    filer = environment.getFiler();
    this.host = host;
    members = new Members(types, elements);
    sources = new Sources(host, members);
    this.anchors = anchors;
    audit = new Audit(this);
    this.treeNames = treeNames;
    this.typeNames = typeNames;
  }

  public Elements elements() {
    return elements;
  }

  public Types types() {
    return types;
  }

  public Host host() {
    return host;
  }

  public Filer filer() {
    return filer;
  }

  public Members members() {
    return members;
  }

  public Sources sources() {
    return sources;
  }

  public Anchors anchors() {
    return anchors;
  }

  public Inputs inputs() {
    return inputs;
  }

  public Audit audit() {
    return audit;
  }

  /** The user's types that this compilation was given. */
  public List<TypeElement> compiledTypes() {
    return typeNames.stream().flatMap(name -> find(name).stream()).toList();
  }

  public boolean isCompiled(TypeElement type) {
    return typeNames.contains(Mirrors.fullName(type));
  }

  public Optional<TypeElement> find(String qualifiedName) {
    return typesByName.computeIfAbsent(
        qualifiedName,
        name ->
            Optional.ofNullable(elements.getTypeElement(name))
                .filter(type -> type.asType().getKind() != TypeKind.ERROR));
  }

  /** The subtypes that this compilation declares. */
  public List<TypeElement> subtypesOf(TypeElement type) {
    if (subtypes.isEmpty()) {
      for (TypeElement subtype : compiledTypes()) {
        members
            .lineage(subtype)
            .forEach(
                parent -> subtypes.computeIfAbsent(parent, key -> new ArrayList<>()).add(subtype));
      }
    }
    return subtypes.getOrDefault(type, List.of()).stream()
        .filter(subtype -> !subtype.equals(type))
        .toList();
  }

  /** A type that is known to be there. */
  public TypeMirror type(String qualifiedName) {
    return types.erasure(find(qualifiedName).orElseThrow().asType());
  }

  TypeMirror object() {
    return type("java.lang.Object");
  }

  public TypeMirror primitive(TypeKind kind) {
    return types.getPrimitiveType(kind);
  }

  /** The primitive kind that a type is or boxes; otherwise NONE. */
  public TypeKind unboxed(TypeMirror type) {
    if (type.getKind().isPrimitive()) {
      return type.getKind();
    }
    return members.bounds(type).stream()
        .filter(bound -> ClassName.get(Mirrors.classOf(bound)).isBoxedPrimitive())
        .map(bound -> types.unboxedType(bound).getKind())
        .findFirst()
        .orElse(TypeKind.NONE);
  }

  public TypeMirror boxed(TypeMirror type) {
    return type.getKind().isPrimitive() ? types.boxedClass((PrimitiveType) type).asType() : type;
  }

  /** Whether the type is this class, whatever its type arguments. */
  public boolean is(TypeMirror type, ClassName name) {
    return type.getKind() == TypeKind.DECLARED
        && Mirrors.fullName(Mirrors.classOf((DeclaredType) type)).equals(name.canonicalName());
  }

  boolean isString(TypeMirror type) {
    return is(type, ClassName.get(String.class));
  }

  boolean haveSameErasure(TypeMirror one, TypeMirror other) {
    return types.isSameType(types.erasure(one), types.erasure(other));
  }

  /** The type of a field as seen through a value of this type; see {@link #known}. */
  TypeMirror typeOf(TypeMirror type, VariableElement field) {
    return known(members.typeOf(type, field));
  }

  /** The type as a parameterization of one of its supertypes, if it has that one. */
  public Optional<DeclaredType> as(TypeMirror type, ClassName supertype) {
    return members.bounds(type).stream()
        .flatMap(bound -> is(bound, supertype) ? Stream.of(bound) : asParent(bound, supertype))
        .findFirst();
  }

  private Stream<DeclaredType> asParent(DeclaredType type, ClassName supertype) {
    return types.directSupertypes(type).stream().flatMap(parent -> as(parent, supertype).stream());
  }

  /** A tree yet to be generated is at least a Behavior, and may be named by its own robot. */
  public TypeMirror known(TypeMirror type) {
    if (type.getKind() == TypeKind.WILDCARD) {
      TypeMirror bound = ((WildcardType) type).getExtendsBound();
      return bound == null ? object() : known(bound);
    }
    return type.getKind() == TypeKind.ERROR && treeName(type.toString()).isPresent()
        ? type(Library.BEHAVIOR.canonicalName())
        : type;
  }

  /** The simple name of a type, if this compilation generates a tree of that name. */
  public Optional<String> treeName(String type) {
    return Optional.of(type.replaceAll("<.*", "").replaceAll(".*\\.", ""))
        .filter(treeNames::contains);
  }

  /** The type of a parameter: a method of a {@code List<? super Motor>} takes a motor. */
  public TypeMirror lowest(TypeMirror type) {
    TypeMirror bound =
        type.getKind() == TypeKind.WILDCARD ? ((WildcardType) type).getSuperBound() : null;
    return known(bound == null ? type : bound);
  }

  /** The nearest class, or else interface, that values of both reference types have. */
  public TypeMirror commonSupertype(TypeMirror one, TypeMirror other) {
    Stream<TypeMirror> parents =
        members.lineage(one).stream().map(parent -> types.erasure(parent.asType()));
    return Stream.concat(Stream.of(other, one), parents)
        .filter(type -> types.isAssignable(one, type) && types.isAssignable(other, type))
        .findFirst()
        .orElseGet(this::object);
  }

  /** Whether a common supertype says all that the two types have in common. */
  public boolean isLeastUpperBound(TypeMirror common, TypeMirror one, TypeMirror other) {
    if (types.isSameType(common, one) || types.isSameType(common, other)) {
      return !haveSameErasure(one, other) || types.isSameType(one, other);
    }
    List<TypeElement> shared = new ArrayList<>(members.lineage(one));
    shared.retainAll(members.lineage(other));
    return one.getKind() == TypeKind.DECLARED
        && other.getKind() == TypeKind.DECLARED
        && members.lineage(common).containsAll(shared)
        && shared.stream().allMatch(type -> type.getTypeParameters().isEmpty());
  }

  /** Where a declaration is written, if its source is at hand. */
  public Optional<Origin> originOf(Element declaration) {
    Optional<? extends Tree> tree =
        declaration instanceof ExecutableElement method
            ? sources.treeOf(method)
            : declaration instanceof TypeElement type ? sources.treeOf(type) : Optional.empty();
    return tree.flatMap(
        found -> sources.fileOf(declaration).map(file -> anchors.origin(found, file, declaration)));
  }

  /** A place for a message about a declaration of this compilation, with or without its source. */
  public Origin placeOf(Element declaration) {
    Origin nowhere = new Origin(declaration.getEnclosingElement() + "#" + declaration, "", 0, 0);
    return originOf(declaration).orElseGet(() -> anchors.attach(nowhere, declaration));
  }
}
