package dev.espalier.processor.internal.resolve;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.model.Expr;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;

/** Reaches from the generated class the same member that the source names. */
final class MemberAccess {
  private final Scope scope;
  private final Workspace workspace;
  private final Members members;
  private final Conversions conversions;

  MemberAccess(Scope scope) {
    this.scope = scope;
    workspace = scope.workspace();
    members = workspace.members();
    conversions = new Conversions(scope);
  }

  /** The class in which a simple name finds a field. */
  Optional<TypeElement> homeOf(IdentifierTree field) {
    String name = field.getName().toString();

    for (TypeElement home : scope.enclosing()) {
      if (members.field(home.asType(), name).filter(own -> scope.reaches(own, home)).isPresent()) {
        return Optional.of(home);
      }
    }
    return scope.importsOf(name).stream()
        .flatMap(List::stream)
        .filter(home -> members.field(home.asType(), name).filter(scope::canImport).isPresent())
        .findFirst();
  }

  Typed read(Typed target, VariableElement field, Tree at) {
    // Java evaluates what stands before the dot, even if the field does not depend on it.
    Object constant =
        mustBeEvaluated(target) || mayThrow(target, field) ? null : Mirrors.constantOf(field);
    boolean isLiteral = constant != null && !(constant instanceof VariableElement);
    Set<Typed.Trait> traits = EnumSet.noneOf(Typed.Trait.class);
    if (isLiteral && target.expr() instanceof Expr.TypeRef) {
      traits.add(Typed.Trait.CONSTANT_EXPRESSION);
    }
    if (constant instanceof Number number && number.doubleValue() == 0 && !isWrittenOut(field)) {
      traits.add(Typed.Trait.COMPUTED);
    }
    Destination destination = scope.destination();
    Typed owner = target;
    if (destination != null) {
      boolean isOpen =
          destination.canAccess(field)
              && members.bounds(target.type()).stream()
                  .allMatch(bound -> destination.canAccess(bound.asElement()));
      if (!isOpen && isLiteral) {
        return Typed.constant(workspace, Objects.requireNonNull(constant)).with(traits);
      }
      destination.requireAccess(field, () -> scope.origin(at));
      owner = receiverFor(field, target, at);
    }
    Expr code = new Expr.Member(owner.expr(), Mirrors.nameOf(field));
    TypeMirror type = workspace.typeOf(target.type(), field);
    TypeMirror actual = workspace.typeOf(owner.actualType(), field);
    boolean fixed = owner.fixed() && Mirrors.isFinal(field);
    Typed value = new Typed(code, type, actual, constant, fixed).with(traits);
    return value.isPrimitive() ? value : value.asUnsureAs(target);
  }

  /** Whether the source of a constant is at hand, and is a literal. */
  private boolean isWrittenOut(VariableElement constant) {
    return workspace
        .sources()
        .initializerOf(constant)
        .filter(LiteralTree.class::isInstance)
        .isPresent();
  }

  /** A leaf that reads a constant field of a part which is null has to throw. */
  private boolean mayThrow(Typed target, VariableElement field) {
    Destination destination = scope.destination();
    return destination != null
        && destination.canAccess(field)
        && !Mirrors.isStatic(field)
        && !target.expr().equals(Expr.robot())
        && (!target.fixed() || target.expr().contains(Expr.Ref.class::isInstance));
  }

  private static boolean mustBeEvaluated(Typed target) {
    return !target.fixed() && target.expr().mayHaveEffects();
  }

  /** The target through which generated code reaches exactly this member. */
  Typed receiverFor(Element member, Typed target, Tree at) {

    Optional<DeclaredType> declared = members.boundWith(target.type(), member);
    if (Mirrors.isStatic(member) || target.expr() instanceof Expr.TypeRef) {
      TypeElement home = declared.map(Mirrors::classOf).orElse(Members.ownerOf(member));
      Objects.requireNonNull(scope.destination()).requireAccess(home, () -> scope.origin(at));
      return mustBeEvaluated(target)
          ? conversions.castTo(target, declared.orElseThrow(), at)
          : typeAsQualifier(home);
    }
    boolean isReached =
        member instanceof ExecutableElement method
            ? members.overriding(target.actualType(), method).isPresent()
            : members
                .field(target.actualType(), Mirrors.nameOf(member))
                .equals(Optional.of(member));
    return isReached ? target : conversions.castTo(target, declared.orElseThrow(), at);
  }

  static Typed typeAsQualifier(TypeElement type) {
    return Typed.of(new Expr.TypeRef(ClassName.get(type)), type.asType(), true);
  }
}
