package dev.espalier.processor.internal.resolve;

import static dev.espalier.processor.internal.resolve.Typed.Trait.COMPUTED;
import static dev.espalier.processor.internal.resolve.Typed.Trait.CONSTANT_EXPRESSION;

import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.model.Expr;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Types Java's operators, and folds those on constants. */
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
  private final Conversions conversions;

  public Operators(Scope scope) {
    this.scope = scope;
    workspace = scope.workspace();
    conversions = new Conversions(scope);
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
    if (operator.equals("+") && (isString(left) || isString(right))) {
      if (text(left).isPresent() && text(right).isPresent()) {
        return folded(text(left).get() + text(right).get(), left, right);
      }
      conversions.refuseAllocation(at, JavaMessages.JOINS_STRINGS);
      // A subtree's String may be the null literal here, and two of those cannot be joined.
      boolean needsCast = isString(left) && scope.destination() != null;
      Typed first = needsCast ? conversions.asDeclared(left, at) : left;
      Expr joined = Expr.binary(first.expr(), "+", right.expr());
      return Typed.of(joined, workspace.type("java.lang.String"), false);
    }
    boolean isIdentity =
        operator.matches("[=!]=")
            && !(left.isPrimitive() && unboxed(right).isPrimitive())
            && !(right.isPrimitive() && unboxed(left).isPrimitive());
    return isIdentity ? identity(left, operator, right, at) : arithmetic(left, operator, right, at);
  }

  private Typed arithmetic(Typed left, String operator, Typed right, Tree at) {
    TypeKind kind = operator.matches("<<|>>>?") ? promoted(left, left) : promoted(left, right);
    Object folded = Constants.fold(left.constant(), operator, right.constant(), kind);
    if (folded != null) {
      return folded(folded, left, right);
    }
    Expr first = conversions.operand(left, at).expr();
    Expr code = Expr.binary(first, operator, conversions.operand(right, at).expr());
    TypeMirror type = workspace.primitive(TESTS.contains(operator) ? TypeKind.BOOLEAN : kind);
    Typed value = Typed.of(code, type, left.fixed() && right.fixed());
    return TESTS.contains(operator) ? value : value.asUnsureAs(left).asUnsureAs(right);
  }

  /** A comparison of references. */
  private Typed identity(Typed left, String operator, Typed right, Tree at) {
    if (left.isPrimitive() || right.isPrimitive()) {
      conversions.refuseBoxing(at);
    } else if (left.isUnboxed() && right.isUnboxed()) {
      if (!isShared(left) || !isShared(right)) {
        throw JavaMessages.COMPARES_BOXES.reject(scope.origin(at), left.actualType());
      } else if (left.actualType().getKind() != right.actualType().getKind()) {
        return Typed.constant(workspace, operator.equals("!="));
      }
      return arithmetic(
              left.seenAs(left.actualType()), operator, right.seenAs(right.actualType()), at)
          .without(Set.of(CONSTANT_EXPRESSION));
    } else if ((left.isUnboxed() && isNull(right) && left.fixed())
        || (right.isUnboxed() && isNull(left) && right.fixed())) {
      return Typed.constant(workspace, operator.equals("!="));
    } else if (areConstantToJava(left, right)) {
      return folded(
          Objects.equals(left.constant(), right.constant()) == operator.equals("=="), left, right);
    } else if (left.constant() instanceof VariableElement one
        && right.constant() instanceof VariableElement other) {
      return Typed.constant(workspace, one.equals(other) == operator.equals("=="));
    }
    Typed one = conversions.boxed(left, at);
    Typed other = conversions.boxed(right, at);
    Expr first = conversions.comparable(one, other.actualType(), at).expr();
    Expr code =
        Expr.binary(first, operator, conversions.comparable(other, one.actualType(), at).expr());
    return Typed.of(code, workspace.primitive(TypeKind.BOOLEAN), left.fixed() && right.fixed());
  }

  /** Whether equal values have one box: Java sees to that for small ones, a loop for indexes. */
  private static boolean isShared(Typed box) {
    Object value = box.constant();
    if (value == null) {
      return box.expr() instanceof Expr.Ref;
    }
    return value instanceof Boolean
        || (!(value instanceof Double || value instanceof Float)
            && Constants.convert(value, TypeKind.LONG) instanceof Long whole
            && whole == whole.byteValue());
  }

  private static boolean isNull(Typed value) {
    return value.actualType().getKind() == TypeKind.NULL;
  }

  private Typed folded(Object value, Typed... operands) {
    Typed result = Typed.constant(workspace, value).with(Set.of(COMPUTED));
    return areConstantToJava(operands) ? result.with(Set.of(CONSTANT_EXPRESSION)) : result;
  }

  private static boolean areConstantToJava(Typed... operands) {
    return Stream.of(operands).allMatch(operand -> operand.is(CONSTANT_EXPRESSION));
  }

  /** An operator that stores nothing. */
  Typed unary(String operator, Typed operand, Tree at) {
    TypeKind kind = promoted(operand, operand);
    Object folded =
        switch (operator) {
          case "!" -> Constants.fold(operand.constant(), "^", true, kind);
          case "~" -> Constants.fold(operand.constant(), "^", -1, kind);
          default -> Constants.fold(operand.constant(), "*", operator.equals("-") ? -1 : 1, kind);
        };
    if (folded != null) {
      return folded(folded, operand);
    }
    Expr code = new Expr.Prefix(operator, conversions.operand(operand, at).expr());
    return Typed.of(code, workspace.primitive(kind), operand.fixed()).asUnsureAs(operand);
  }

  Typed conditional(Typed test, Typed whenTrue, Typed whenFalse, Tree at) {
    boolean isNumeric = unboxed(whenTrue).isPrimitive() && unboxed(whenFalse).isPrimitive();
    TypeMirror type;
    if (workspace.types().isSameType(whenTrue.type(), whenFalse.type())) {
      type = whenTrue.type();
    } else if (isNumeric) {
      type = workspace.primitive(commonKind(whenTrue, whenFalse));
    } else {
      if (whenTrue.isPrimitive() || whenFalse.isPrimitive()) {
        conversions.refuseBoxing(at);
      }
      TypeMirror first = workspace.boxed(whenTrue.type());
      type = workspace.commonSupertype(first, workspace.boxed(whenFalse.type()));
    }
    Typed value;
    if (test.constant() instanceof Boolean known
        && whenTrue.constant() != null
        && whenFalse.constant() != null) {
      value = conversions.assign(known ? whenTrue : whenFalse, type, at);
      if (!areConstantToJava(test, whenTrue, whenFalse)) {
        value = value.without(Set.of(CONSTANT_EXPRESSION));
      }
    } else {
      Typed one = branch(whenTrue, whenFalse, type, isNumeric, at);
      Typed other = branch(whenFalse, whenTrue, type, isNumeric, at);
      Expr code =
          new Expr.Conditional(conversions.operand(test, at).expr(), one.expr(), other.expr());
      TypeMirror actual =
          type.getKind().isPrimitive() || one.isUnboxed() || other.isUnboxed()
              ? workspace.primitive(workspace.unboxed(type))
              : workspace.commonSupertype(one.actualType(), other.actualType());
      boolean fixed = test.fixed() && whenTrue.fixed() && whenFalse.fixed();
      value = new Typed(code, type, actual, null, fixed);
    }
    boolean isComplete =
        isNumeric || workspace.isLeastUpperBound(type, whenTrue.type(), whenFalse.type());
    return value
        .asUnsureAs(whenTrue)
        .asUnsureAs(whenFalse)
        .with(isComplete ? Set.of() : Typed.UNSURE);
  }

  /** A branch, such that the compiler types the copy of the choice as it types the source. */
  private Typed branch(Typed value, Typed other, TypeMirror type, boolean isNumeric, Tree at) {
    if (!isNumeric) {
      return conversions.operand(conversions.boxed(value, at), at);
    }
    // In the copy, a variable's value is a constant, which would take on this branch's narrow type.
    boolean wouldNarrow =
        type.getKind().isPrimitive() && other.constant() != null && !other.is(CONSTANT_EXPRESSION);
    return wouldNarrow ? conversions.assign(value, type, at) : conversions.operand(value, at);
  }

  /** Unlike arithmetic, a choice keeps a narrow type if the other branch fits into it. */
  private TypeKind commonKind(Typed one, Typed other) {
    return fitsInto(one, unboxed(other))
        ? unboxed(other)
        : fitsInto(other, unboxed(one)) ? unboxed(one) : promoted(one, other);
  }

  private boolean fitsInto(Typed value, TypeKind kind) {
    TypeKind own = unboxed(value);
    return own == kind
        || (own == TypeKind.BYTE && kind == TypeKind.SHORT)
        || (value.is(CONSTANT_EXPRESSION)
            && value.constant() instanceof Integer number
            && number.equals(Constants.convert(Constants.convert(number, kind), TypeKind.INT)));
  }

  private TypeKind unboxed(Typed value) {
    return workspace.unboxed(value.type());
  }

  private TypeKind promoted(Typed left, Typed right) {
    return WIDEST_FIRST.stream()
        .filter(kind -> unboxed(left) == kind || unboxed(right) == kind)
        .findFirst()
        .orElse(TypeKind.INT);
  }

  private boolean isString(Typed value) {
    return workspace.isString(value.type());
  }

  private Optional<String> text(Typed value) {
    if (value.constant() instanceof VariableElement constant) {
      // An enum that is not final has constants with bodies, which may hold a toString too.
      TypeElement owner = Members.ownerOf(constant);
      boolean printsItsName =
          Mirrors.isFinal(owner) && workspace.members().declared(owner, "toString").isEmpty();
      return printsItsName ? Optional.of(Mirrors.nameOf(constant)) : Optional.empty();
    }
    return Optional.ofNullable(value.constant()).map(Object::toString);
  }
}
