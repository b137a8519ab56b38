package dev.espalier.processor.check;

import dev.espalier.processor.finding.Finding;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Kind;
import dev.espalier.processor.model.Occurrence;
import java.util.stream.Stream;

/**
 * Finds an inline condition that stores a value. Annotated ones are checked where they are
 * declared.
 */
final class InlineConditionCheck implements Rule {
  @Override
  public Stream<Finding> check(Occurrence at) {
    return at.node().leaf().stream()
        .filter(leaf -> at.kind() == Kind.CONDITION && leaf.code().contains(Expr::writes))
        .map(
            leaf ->
                Problem.CONDITION_SIDE_EFFECT.at(
                    at.node().origin(), leaf.name(), "stores a value"));
  }
}
