package dev.espalier.processor.internal.resolve;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Expr;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/**
 * Java's conversions. A value that is copied into another's place may have a narrower type there
 * than in the source; this writes the casts that keep its meaning.
 */
public final class Conversions {
  private final Scope scope;
  private final Workspace workspace;
  private final Types types;

  public Conversions(Scope scope) {
    this.scope = scope;
    workspace = scope.workspace();
    types = workspace.types();
  }

  /** The value as a variable of this type holds it. A box is not made until something needs it. */
  public Typed assign(Typed value, TypeMirror type, Tree at) {
    if (type.getKind().isPrimitive()) {
      return type.getKind() == value.type().getKind() ? value.seenAs(type) : cast(value, type, at);
    } else if (!value.isPrimitive()) {
      return value.seenAs(type);
    }
    // Byte small = 1 narrows before it boxes.
    TypeKind content = workspace.unboxed(type);
    return (content.isPrimitive() ? assign(value, workspace.primitive(content), at) : value)
        .seenAs(type)
        .without(Set.of(Typed.Trait.CONSTANT_EXPRESSION));
  }

  /** A cast that the source has. */
  Typed cast(Typed value, TypeMirror type, Tree at) {
    TypeMirror actual = value.actualType();
    boolean toPrimitive = type.getKind().isPrimitive();
    if (!toPrimitive && actual.getKind().isPrimitive()) {
      if (value.isPrimitive()) {
        refuseBoxing(at);
      }
      if (types.isAssignable(workspace.boxed(actual), types.erasure(type))) {
        return assign(value, type, at);
      }
    }
    // From Object, a cast to a primitive type tests the class of the box.
    boolean testsClass =
        !workspace.unboxed(value.type()).isPrimitive()
            && workspace.unboxed(actual) != type.getKind();
    Object folded = testsClass ? null : Constants.convert(value.constant(), type.getKind());
    if (folded != null) {
      Object before = Constants.convert(value.constant(), TypeKind.DOUBLE);
      boolean changes = !Objects.equals(before, Constants.convert(folded, TypeKind.DOUBLE));
      return Typed.constant(workspace, folded)
          .with(value.traits())
          .without(Typed.UNSURE)
          .with(changes ? Set.of(Typed.Trait.COMPUTED) : Set.of());
    }
    Typed operand =
        !toPrimitive
            ? comparable(boxed(value, at), type, at)
            : testsClass ? asDeclared(value, at) : operand(value, at);
    return Typed.of(new Expr.Cast(name(type, at), operand.expr()), type, value.fixed());
  }

  /** The value for an operator, which asks whether it can be unboxed, and to what. */
  Typed operand(Typed value, Tree at) {
    return workspace.unboxed(value.type()) == workspace.unboxed(value.actualType())
        ? value
        : asDeclared(value, at);
  }

  /** The value with the very type that the source gives it. */
  Typed asDeclared(Typed value, Tree at) {
    return castTo(value, value.type(), at);
  }

  /** The value as a type that it converts to, cast unless generated code already sees it so. */
  Typed castTo(Typed given, TypeMirror type, Tree at) {
    Typed value = type.getKind().isPrimitive() ? given : boxed(given, at);
    if (workspace.haveSameErasure(type, value.actualType())) {
      return value;
    }
    return type.getKind().isPrimitive() ? cast(value, type, at) : forceCast(value, type, at);
  }

  Typed forceCast(Typed value, TypeMirror type, Tree at) {
    return new Typed(
        new Expr.Cast(name(type, at), value.expr()), type, type, value.constant(), value.fixed());
  }

  /**
   * A subtree may compare or cast its {@code Object} parameter to anything, which the compiler
   * would refuse for the narrower value that takes its place.
   */
  Typed comparable(Typed value, TypeMirror other, Tree at) {
    TypeMirror own = types.erasure(value.actualType());
    TypeMirror theirs = types.erasure(other);
    boolean areRelated = types.isAssignable(own, theirs) || types.isAssignable(theirs, own);
    return areRelated ? value : asDeclared(value, at);
  }

  /** The value for a use that needs an object. The box of a constant is made with the tree. */
  public Typed boxed(Typed value, Tree at) {
    if (!value.isUnboxed()) {
      return value;
    }
    TypeMirror box = workspace.boxed(value.actualType());
    if (value.constant() == null) {
      String boxName = Mirrors.nameOf(types.asElement(box));
      refuseAllocation(at, JavaMessages.NEEDS_BOX, boxName, value.actualType());
      Expr cast = new Expr.Cast(TypeName.get(box), value.expr());
      return new Typed(cast, value.type(), box, null, false);
    }
    Expr kept = new Expr.Snapshot(value.expr(), TypeName.get(box), null, 0);
    return new Typed(kept, value.type(), box, null, true).asUnsureAs(value);
  }

  /** The type, for code that is copied. */
  public TypeName name(TypeMirror type, Tree at) {
    Destination destination = scope.destination();
    if (destination == null) {
      return ClassName.OBJECT;
    }
    destination.requireAccess(type, () -> scope.origin(at));
    return destination.name(type);
  }

  void refuseBoxing(Tree at) {
    refuseAllocation(at, JavaMessages.BOXES);
  }

  /** Returns if the user has accepted the hazard, or the code is only being read. */
  void refuseAllocation(Tree at, Message message, Object... details) {
    Destination destination = scope.destination();
    if (destination != null
        && !scope.locals().acceptsAllocation()
        && !Suppressions.silence(Problem.ALLOCATES, scope.owner())
        && !Suppressions.silence(Problem.ALLOCATES, destination.tree())) {
      throw message.reject(scope.origin(at), details);
    }
  }
}
