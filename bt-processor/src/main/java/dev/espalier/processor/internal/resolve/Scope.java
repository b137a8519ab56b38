package dev.espalier.processor.internal.resolve;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.model.Origin;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * What the names in a piece of source can mean.
 *
 * @param owner the method or field that holds the source
 * @param enclosing the types whose members are in scope, innermost first
 * @param destination where the code is to be copied to, unless it is only being read
 */
public record Scope(
    Workspace workspace,
    SourceFile file,
    Element owner,
    List<TypeElement> enclosing,
    Locals locals,
    @Nullable Destination destination) {

  /** The local variables and parameters. */
  public interface Locals {
    Locals NONE = name -> Optional.empty();

    Optional<Typed> find(IdentifierTree name);

    /** Whether a class or type variable that has no element may go by this name. */
    default boolean hides(String type) {
      return false;
    }

    /** Whether the code is the call of a leaf whose declaration accepts allocation. */
    default boolean acceptsAllocation() {
      return false;
    }

    /** An item or the length of a local table that exists only at compile time. */
    default Optional<Typed> partOfTable(ExpressionTree tree) {
      return Optional.empty();
    }
  }

  /** The scope at the start of a declaration, if its source is at hand. */
  public static Optional<Scope> of(
      Workspace workspace, Element owner, @Nullable Destination destination) {
    List<TypeElement> enclosing =
        Stream.iterate(owner, Objects::nonNull, Element::getEnclosingElement)
            .filter(TypeElement.class::isInstance)
            .map(TypeElement.class::cast)
            .toList();
    return workspace
        .sources()
        .fileOf(owner)
        .map(file -> new Scope(workspace, file, owner, enclosing, Locals.NONE, destination));
  }

  public Scope with(Locals newLocals) {
    return new Scope(workspace, file, owner, enclosing, newLocals, destination);
  }

  /** The scope inside a local or anonymous class with these supertypes. */
  public Scope inheriting(List<TypeElement> supertypes) {
    return new Scope(
        workspace,
        file,
        owner,
        Stream.concat(supertypes.stream(), enclosing.stream()).toList(),
        locals,
        destination);
  }

  /** Whether a type is free of other methods' type variables. */
  public boolean knows(@Nullable TypeMirror type) {
    return type == null
        || switch (type.getKind()) {
          case TYPEVAR ->
              workspace.types().asElement(type) instanceof TypeParameterElement variable
                  && owner.equals(variable.getGenericElement());
          case DECLARED -> ((DeclaredType) type).getTypeArguments().stream().allMatch(this::knows);
          case ARRAY -> knows(((ArrayType) type).getComponentType());
          case WILDCARD ->
              knows(((WildcardType) type).getExtendsBound())
                  && knows(((WildcardType) type).getSuperBound());
          default -> true;
        };
  }

  public Origin origin(Tree tree) {
    return workspace.anchors().origin(tree, file, owner);
  }

  /**
   * The types that static imports open for a name: first those that name it, then the wildcards.
   */
  List<List<TypeElement>> importsOf(String member) {
    return Stream.of(member, "*")
        .map(
            wanted ->
                imported(wanted, true)
                    .flatMap(name -> workspace.find(name).stream())
                    .distinct()
                    .toList())
        .toList();
  }

  /** Whether Java lets this source name a member, through a value of this type. */
  boolean canAccess(Element member, TypeMirror receiver) {
    Set<Modifier> modifiers = member.getModifiers();
    if (modifiers.contains(Modifier.PRIVATE)) {
      return outermost(member).equals(outermost(owner));
    }
    Members members = workspace.members();
    return isOpen(member)
        || (modifiers.contains(Modifier.PROTECTED)
            && enclosing.stream()
                .anyMatch(
                    heir ->
                        members.lineage(heir).contains(Members.ownerOf(member))
                            && (modifiers.contains(Modifier.STATIC)
                                || members.lineage(receiver).contains(heir))));
  }

  private static Element outermost(Element element) {
    return element.getEnclosingElement() instanceof TypeElement outer ? outermost(outer) : element;
  }

  /** A local class does not inherit all members of its supertypes. */
  boolean reaches(Element member, TypeElement home) {
    return isOpen(member)
        || member.getModifiers().contains(Modifier.PROTECTED)
        || Stream.iterate(owner, Objects::nonNull, Element::getEnclosingElement)
            .anyMatch(home::equals);
  }

  /** Whether a static import of its class brings a member into scope. */
  boolean canImport(Element member) {
    return member.getModifiers().contains(Modifier.STATIC) && isOpen(member);
  }

  private boolean isOpen(Element element) {
    return element.getModifiers().contains(Modifier.PUBLIC)
        || (!element.getModifiers().contains(Modifier.PRIVATE)
            && workspace.members().arePackageMates(element, owner));
  }

  /** The class that a simple name stands for. */
  Optional<TypeElement> findType(String name) {
    if (locals.hides(name)) {
      return Optional.empty();
    }
    for (TypeElement type : enclosing) {
      Optional<TypeElement> nested =
          type.getSimpleName().contentEquals(name)
              ? Optional.of(type)
              : workspace.members().nestedType(type, name);
      if (nested.isPresent()) {
        return nested;
      }
    }
    String ownPackage =
        file.unit().getPackageName() == null ? "" : file.unit().getPackageName().toString();
    return Stream.of(
            imported(name, false),
            Stream.of(ownPackage),
            imported("*", false),
            Stream.of("java.lang"),
            importedWithModules())
        .flatMap(homes -> homes)
        .flatMap(home -> typeIn(home, name).stream())
        .filter(this::isOpen)
        .findFirst();
  }

  /** The packages that {@code import module} opens, from Java 25 on. */
  private Stream<String> importedWithModules() {
    return file.unit().getImports().stream()
        .filter(declaration -> declaration.toString().startsWith("import module "))
        .map(
            declaration ->
                workspace
                    .elements()
                    .getModuleElement(declaration.getQualifiedIdentifier().toString()))
        .filter(Objects::nonNull)
        .flatMap(Scope::exportsOf);
  }

  private static Stream<String> exportsOf(ModuleElement module) {
    return Stream.concat(
        ElementFilter.exportsIn(module.getDirectives()).stream()
            .filter(exports -> exports.getTargetModules() == null)
            .map(exports -> exports.getPackage().getQualifiedName().toString()),
        ElementFilter.requiresIn(module.getDirectives()).stream()
            .filter(ModuleElement.RequiresDirective::isTransitive)
            .flatMap(requires -> exportsOf(requires.getDependency())));
  }

  private Optional<TypeElement> typeIn(String home, String name) {
    return workspace
        .find(home.isEmpty() ? name : home + "." + name)
        .or(
            () ->
                home.isEmpty()
                    ? Optional.empty()
                    : workspace
                        .find(home)
                        .flatMap(outer -> workspace.members().nestedType(outer, name)));
  }

  /** What stands before the dot in the imports that end in this name. */
  private Stream<String> imported(String last, boolean onlyStatic) {
    return file.unit().getImports().stream()
        .filter(declaration -> declaration.isStatic() || !onlyStatic)
        .map(ImportTree::getQualifiedIdentifier)
        .flatMap(
            name ->
                name instanceof MemberSelectTree select
                        && select.getIdentifier().contentEquals(last)
                    ? Stream.of(select.getExpression().toString())
                    : Stream.empty());
  }
}
