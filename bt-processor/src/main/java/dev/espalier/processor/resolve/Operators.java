package dev.espalier.processor.resolve;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.sun.source.tree.Tree;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.model.Expr;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** Types Java's operators and conversions, and folds those on constants. */
public final class Operators {
  private static final Map<String, String> SYMBOLS =
      symbols(
          "MULTIPLY * DIVIDE / REMAINDER % PLUS + MINUS - LEFT_SHIFT << RIGHT_SHIFT >> UNSIGNED_RIGHT_SHIFT >>> LESS_THAN < GREATER_THAN > "
              + "LESS_THAN_EQUAL <= GREATER_THAN_EQUAL >= EQUAL_TO == NOT_EQUAL_TO != AND & XOR ^ OR | CONDITIONAL_AND && CONDITIONAL_OR || "
              + "UNARY_PLUS + UNARY_MINUS - BITWISE_COMPLEMENT ~ LOGICAL_COMPLEMENT ! PREFIX_INCREMENT ++ POSTFIX_INCREMENT ++ PREFIX_DECREMENT -- POSTFIX_DECREMENT --");
  private static final Set<String> TESTS = Set.of("==", "!=", "<", "<=", ">", ">=", "&&", "||");
  private static final List<TypeKind> WIDEST_FIRST =
      List.of(TypeKind.DOUBLE, TypeKind.FLOAT, TypeKind.LONG, TypeKind.BOOLEAN);

  private final Scope scope;
  private final Workspace workspace;

  public Operators(Scope scope) {
    this.scope = scope;
    workspace = scope.workspace();
  }

  private static Map<String, String> symbols(String pairs) {
    String[] words = pairs.split(" ", -1);
    return IntStream.range(0, words.length / 2)
        .boxed()
        .collect(Collectors.toUnmodifiableMap(i -> words[2 * i], i -> words[2 * i + 1]));
  }

  /** The operator of an expression; for a compound assignment, without its equals sign. */
  public static String symbol(Tree tree) {
    return Objects.requireNonNull(SYMBOLS.get(tree.getKind().name().replace("_ASSIGNMENT", "")));
  }

  public Typed binary(Typed left, String operator, Typed right, Tree at) {
    Expr expr =
        operator.matches("[=!]=")
            ? Expr.binary(
                comparable(left, right.actualType(), at).expr(),
                operator,
                comparable(right, left.actualType(), at).expr())
            : Expr.binary(left.expr(), operator, right.expr());
    boolean fixed = left.fixed() && right.fixed();
    if (operator.equals("+") && (isString(left) || isString(right))) {
      if (text(left).isPresent() && text(right).isPresent()) {
        return Typed.constant(workspace, text(left).get() + text(right).get());
      }
      refuseAllocation(at, "Joining strings", "pass the parts separately, or use a constant.");
      return Typed.of(expr, workspace.type("java.lang.String"), false);
    }
    TypeKind kind = operator.matches("<<|>>>?") ? promoted(left, left) : promoted(left, right);
    Object folded = Constants.fold(left.constant(), operator, right.constant(), kind);
    return folded != null
        ? Typed.constant(workspace, folded)
        : Typed.of(
            expr, workspace.primitive(TESTS.contains(operator) ? TypeKind.BOOLEAN : kind), fixed);
  }

  /** An operator that stores nothing. */
  Typed unary(String operator, Typed operand) {
    TypeKind kind = promoted(operand, operand);
    Object folded =
        switch (operator) {
          case "!" -> Constants.fold(operand.constant(), "^", true, kind);
          case "~" -> Constants.fold(operand.constant(), "^", -1, kind);
          default -> Constants.fold(operand.constant(), "*", operator.equals("-") ? -1 : 1, kind);
        };
    return folded != null
        ? Typed.constant(workspace, folded)
        : Typed.of(
            new Expr.Prefix(operator, operand.expr()), workspace.primitive(kind), operand.fixed());
  }

  Typed conditional(Typed test, Typed whenTrue, Typed whenFalse, Tree at) {
    Types types = workspace.types();
    TypeMirror one = whenTrue.type();
    TypeMirror other = whenFalse.type();
    TypeMirror type;
    if (types.isSameType(one, other)) {
      type = one;
    } else if (unboxed(one).isPrimitive() && unboxed(other).isPrimitive()) {
      type = workspace.primitive(commonKind(whenTrue, whenFalse));
    } else {
      if (whenTrue.isPrimitive() || whenFalse.isPrimitive()) {
        refuseBoxing(at);
      }
      type = workspace.commonSupertype(one, other);
    }
    if (test.constant() instanceof Boolean known
        && whenTrue.constant() != null
        && whenFalse.constant() != null) {
      return assign(known ? whenTrue : whenFalse, type, at);
    }
    return new Typed(
        new Expr.Conditional(test.expr(), whenTrue.expr(), whenFalse.expr()),
        type,
        type.getKind().isPrimitive()
            ? type
            : workspace.commonSupertype(whenTrue.actualType(), whenFalse.actualType()),
        null,
        test.fixed() && whenTrue.fixed() && whenFalse.fixed());
  }

  /** Unlike arithmetic, a choice keeps a narrow type if the other branch fits into it. */
  private TypeKind commonKind(Typed one, Typed other) {
    return fitsInto(one, unboxed(other.type()))
        ? unboxed(other.type())
        : fitsInto(other, unboxed(one.type())) ? unboxed(one.type()) : promoted(one, other);
  }

  private boolean fitsInto(Typed value, TypeKind kind) {
    TypeKind own = unboxed(value.type());
    return own == kind
        || (own == TypeKind.BYTE && kind == TypeKind.SHORT)
        || (value.constant() instanceof Integer number
            && number.equals(Constants.convert(Constants.convert(number, kind), TypeKind.INT)));
  }

  /**
   * The value with the very type that the source gives it, where a narrower one could change the
   * meaning.
   */
  Typed asDeclared(Typed value, Tree at) {
    return castTo(value, value.type(), at);
  }

  /** The value as one of its supertypes, by a cast unless generated code already sees it so. */
  Typed castTo(Typed value, TypeMirror type, Tree at) {
    Types types = workspace.types();
    return types.isSameType(types.erasure(type), types.erasure(value.actualType()))
        ? value
        : new Typed(
            new Expr.Cast(name(type, at), value.expr()),
            type,
            type,
            value.constant(),
            value.fixed());
  }

  /** The value as a variable of this type holds it. */
  public Typed assign(Typed value, TypeMirror type, Tree at) {
    if (type.getKind().isPrimitive()) {
      return type.getKind() == value.type().getKind() ? value : cast(value, type, at);
    } else if (value.isPrimitive()) {
      return cast(value, type, at);
    }
    return value.seenAs(type);
  }

  public Typed cast(Typed value, TypeMirror type, Tree at) {
    Object folded = Constants.convert(value.constant(), type.getKind());
    if (folded != null) {
      return Typed.constant(workspace, folded);
    } else if (value.isPrimitive() && !type.getKind().isPrimitive()) {
      refuseBoxing(at);
    }
    return Typed.of(
        new Expr.Cast(name(type, at), comparable(value, type, at).expr()), type, value.fixed());
  }

  /**
   * A subtree may compare or cast its {@code Object} parameter to anything, which the compiler
   * would refuse for the narrower value that takes its place.
   */
  Typed comparable(Typed value, TypeMirror other, Tree at) {
    Types types = workspace.types();
    TypeMirror own = types.erasure(value.actualType());
    return types.isAssignable(own, types.erasure(other))
            || types.isAssignable(types.erasure(other), own)
        ? value
        : asDeclared(value, at);
  }

  /** The type, for code that is copied. */
  TypeName name(TypeMirror type, Tree at) {
    Destination destination = scope.destination();
    if (destination == null) {
      return ClassName.OBJECT;
    }
    destination.requireAccess(type, () -> scope.origin(at));
    return destination.name(type);
  }

  void refuseBoxing(Tree at) {
    refuseAllocation(
        at,
        "Boxing this value",
        "use a primitive type, or keep the boxed value in a static final constant.");
  }

  void refuseAllocation(Tree at, String what, String fix) {
    if (scope.destination() != null) {
      throw Problem.ALLOCATES.reject(scope.origin(at), what, fix);
    }
  }

  /** The primitive kind that a type is or boxes; otherwise NONE. */
  public TypeKind unboxed(TypeMirror type) {
    if (type.getKind().isPrimitive()) {
      return type.getKind();
    }
    return workspace.members().bounds(type).stream()
        .filter(bound -> ClassName.get((TypeElement) bound.asElement()).isBoxedPrimitive())
        .map(bound -> workspace.types().unboxedType(bound).getKind())
        .findFirst()
        .orElse(TypeKind.NONE);
  }

  private TypeKind promoted(Typed left, Typed right) {
    return WIDEST_FIRST.stream()
        .filter(kind -> unboxed(left.type()) == kind || unboxed(right.type()) == kind)
        .findFirst()
        .orElse(TypeKind.INT);
  }

  private boolean isString(Typed value) {
    return workspace.is(value.type(), ClassName.get(String.class));
  }

  private Optional<String> text(Typed value) {
    if (value.constant() instanceof VariableElement constant) {
      // An enum that is not final has constants with bodies, which may hold a toString too.
      TypeElement owner = Members.ownerOf(constant);
      boolean printsItsName =
          owner.getModifiers().contains(Modifier.FINAL)
              && workspace.members().declared(owner, "toString").isEmpty();
      return printsItsName ? Optional.of(constant.getSimpleName().toString()) : Optional.empty();
    }
    return Optional.ofNullable(value.constant()).map(Object::toString);
  }
}
