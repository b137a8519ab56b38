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
    Expr expr = Expr.binary(left.expr(), operator, right.expr());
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
      type =
          workspace.primitive(
              unboxed(one) == unboxed(other) ? unboxed(one) : promoted(whenTrue, whenFalse));
    } else {
      if (whenTrue.isPrimitive() || whenFalse.isPrimitive()) {
        refuseBoxing(at);
      }
      type = types.isAssignable(one, other) ? other : commonSupertype(one, other);
    }
    if (test.constant() instanceof Boolean known
        && whenTrue.constant() != null
        && whenFalse.constant() != null) {
      return assign(known ? whenTrue : whenFalse, type, at);
    }
    return Typed.of(
        new Expr.Conditional(test.expr(), whenTrue.expr(), whenFalse.expr()),
        type,
        test.fixed() && whenTrue.fixed() && whenFalse.fixed());
  }

  private TypeMirror commonSupertype(TypeMirror one, TypeMirror other) {
    Types types = workspace.types();
    if (types.isAssignable(other, one)) {
      return one;
    }
    return workspace.members().bounds(one).stream()
        .flatMap(bound -> workspace.members().lineage((TypeElement) bound.asElement()).stream())
        .map(parent -> types.erasure(parent.asType()))
        .filter(parent -> types.isAssignable(other, parent))
        .findFirst()
        .orElseGet(() -> workspace.type("java.lang.Object"));
  }

  /** The value as a variable of this type holds it. */
  public Typed assign(Typed value, TypeMirror type, Tree at) {
    if (type.getKind().isPrimitive()) {
      return type.getKind() == value.type().getKind() ? value : cast(value, type, at);
    } else if (value.isPrimitive()) {
      return cast(value, type, at);
    }
    return value.seenAs(type.getKind() == TypeKind.TYPEVAR ? value.type() : type);
  }

  public Typed cast(Typed value, TypeMirror type, Tree at) {
    Object folded = Constants.convert(value.constant(), type.getKind());
    if (folded != null) {
      return Typed.constant(workspace, folded);
    } else if (value.isPrimitive() && !type.getKind().isPrimitive()) {
      refuseBoxing(at);
    }
    return Typed.of(new Expr.Cast(name(type, at), value.expr()), type, value.fixed());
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
    TypeName name =
        type.getKind() == TypeKind.DECLARED
            ? ClassName.get((TypeElement) workspace.types().asElement(type))
            : ClassName.OBJECT;
    return name.isBoxedPrimitive() ? workspace.types().unboxedType(type).getKind() : TypeKind.NONE;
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
      boolean printsItsName =
          workspace.members().declared(Members.ownerOf(constant), "toString").isEmpty();
      return printsItsName ? Optional.of(constant.getSimpleName().toString()) : Optional.empty();
    }
    return Optional.ofNullable(value.constant()).map(Object::toString);
  }
}
