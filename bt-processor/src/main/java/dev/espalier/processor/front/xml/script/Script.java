package dev.espalier.processor.front.xml.script;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** An expression of a script. Compound assignments and chained comparisons are spelled out. */
public sealed interface Script {
  Set<String> COMPARISONS = Set.of("==", "!=", "<", "<=", ">", ">=");

  /** A {@code Boolean}, {@code Long}, {@code Double} or {@code String}. */
  record Constant(Object value) implements Script {}

  record Name(String key) implements Script {}

  /** A name that has turned out to be that of an enum's constant. */
  record Enumerator(String name) implements Script {}

  record Unary(String operator, Script operand) implements Script {}

  record Binary(Script left, String operator, Script right) implements Script {}

  record Choice(Script test, Script whenTrue, Script whenFalse) implements Script {}

  /** With {@code creates}, it is {@code :=}; any other needs a key that exists. */
  record Assignment(String key, boolean creates, Script value) implements Script {}

  /** Its direct parts, in the order in which they are evaluated. */
  default List<Script> operands() {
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
  default boolean contains(Predicate<Script> test) {
    return test.test(this) || operands().stream().anyMatch(operand -> operand.contains(test));
  }

  default boolean assigns() {
    return contains(Assignment.class::isInstance);
  }
}
