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
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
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
    List<TypeElement> enclosing = ElementFilter.typesIn(Mirrors.withEnclosing(owner).toList());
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
    List<TypeElement> all = Stream.concat(supertypes.stream(), enclosing.stream()).toList();
    return new Scope(workspace, file, owner, all, locals, destination);
  }

  /** Whether a type is free of other methods' type variables. */
  public boolean knows(TypeMirror type) {
    return type.getKind() == TypeKind.TYPEVAR
        ? Mirrors.declares(owner, (TypeVariable) type)
        : Mirrors.partsOf(type).allMatch(this::knows);
  }

  public Origin origin(Tree tree) {
    return workspace.anchors().origin(tree, file, owner);
  }

  /** The types that static imports open for a name: first those that name it, then wildcards. */
  List<List<TypeElement>> importsOf(String member) {
    return List.of(importedTypes(member), importedTypes("*"));
  }

  private List<TypeElement> importedTypes(String last) {
    return imported(last, true).flatMap(name -> workspace.find(name).stream()).distinct().toList();
  }

  /** Whether Java lets this source name a member, through a value of this type. */
  boolean canAccess(Element member, TypeMirror receiver) {
    if (Mirrors.isPrivate(member)) {
      return Mirrors.outermost(member).equals(Mirrors.outermost(owner));
    }
    Members members = workspace.members();
    Predicate<TypeElement> inherits =
        type ->
            members.lineage(type).contains(Members.ownerOf(member))
                && (Mirrors.isStatic(member) || members.lineage(receiver).contains(type));
    return isOpen(member)
        || (member.getModifiers().contains(Modifier.PROTECTED)
            && enclosing.stream().anyMatch(inherits));
  }

  /** A local class does not inherit all members of its supertypes. */
  boolean reaches(Element member, TypeElement home) {
    return isOpen(member)
        || member.getModifiers().contains(Modifier.PROTECTED)
        || Mirrors.withEnclosing(owner).anyMatch(home::equals);
  }

  /** Whether a static import of its class brings a member into scope. */
  boolean canImport(Element member) {
    return Mirrors.isStatic(member) && isOpen(member);
  }

  private boolean isOpen(Element element) {
    return workspace.members().isOpenTo(owner, element);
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
    String ownPackage = Objects.toString(file.unit().getPackageName(), "");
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
        .map(declaration -> declaration.getQualifiedIdentifier().toString())
        .map(workspace.elements()::getModuleElement)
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
    if (home.isEmpty()) {
      return workspace.find(name);
    }
    return workspace
        .find(home + "." + name)
        .or(
            () ->
                workspace.find(home).flatMap(outer -> workspace.members().nestedType(outer, name)));
  }

  /** What stands before the dot in the imports that end in this name. */
  private Stream<String> imported(String last, boolean onlyStatic) {
    return file.unit().getImports().stream()
        .filter(declaration -> declaration.isStatic() || !onlyStatic)
        .map(ImportTree::getQualifiedIdentifier)
        .filter(MemberSelectTree.class::isInstance)
        .map(MemberSelectTree.class::cast)
        .filter(name -> name.getIdentifier().contentEquals(last))
        .map(name -> name.getExpression().toString());
  }
}
