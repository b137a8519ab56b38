package dev.espalier.compiler.internal.check;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Role;
import java.util.stream.Stream;

/**
 * Finds an inline condition that stores a value. Annotated ones are checked where they are
 * declared.
 */
final class InlineConditionCheck implements Rule {
  @Override
  public Stream<Finding> check(Occurrence at) {
    return at.node().leaf().stream()
        .filter(leaf -> at.is(Role.CONDITION) && leaf.code().contains(Expr::writes))
        .map(
            leaf ->
                Problem.CONDITION_SIDE_EFFECT.at(
                    at.node().origin(), leaf.name(), "stores a value"));
  }
}
