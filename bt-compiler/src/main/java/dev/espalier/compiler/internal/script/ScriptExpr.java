package dev.espalier.compiler.internal.script;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** An expression of a script. Compound assignments and chained comparisons are spelled out. */
public sealed interface ScriptExpr {
  Set<String> COMPARISONS = Set.of("==", "!=", "<", "<=", ">", ">=");

  /** A {@code Boolean}, {@code Long}, {@code Double} or {@code String}. */
  record Constant(Object value) implements ScriptExpr {}

  record Name(String key) implements ScriptExpr {}

  /** A name that has turned out to be that of an enum's constant. */
  record Enumerator(String name) implements ScriptExpr {}

  record Unary(String operator, ScriptExpr operand) implements ScriptExpr {}

  record Binary(ScriptExpr left, String operator, ScriptExpr right) implements ScriptExpr {}

  record Choice(ScriptExpr test, ScriptExpr whenTrue, ScriptExpr whenFalse) implements ScriptExpr {}

  /** With {@code creates}, it is {@code :=}; any other needs a key that exists. */
  record Assignment(String key, boolean creates, ScriptExpr value) implements ScriptExpr {}

  /** Empty unless it is unary or binary. */
  default String operator() {
    return "";
  }

  /** Its direct parts, in the order in which they are evaluated. */
  default List<ScriptExpr> operands() {
    if (this instanceof Unary e) {
      return List.of(e.operand);
    } else if (this instanceof Binary e) {
      return List.of(e.left, e.right);
    } else if (this instanceof Choice e) {
      return List.of(e.test, e.whenTrue, e.whenFalse);
    }
    return this instanceof Assignment e ? List.of(e.value) : List.of();
  }

  /** Whether this expression or any inside it passes the test. */
  default boolean contains(Predicate<ScriptExpr> test) {
    return test.test(this) || operands().stream().anyMatch(operand -> operand.contains(test));
  }

  default boolean assigns() {
    return contains(Assignment.class::isInstance);
  }
}
