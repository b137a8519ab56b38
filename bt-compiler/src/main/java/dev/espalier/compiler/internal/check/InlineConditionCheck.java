package dev.espalier.compiler.internal.check;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.TreeMessages;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Role;
import java.util.stream.Stream;

/** Finds an inline condition that stores a value. Annotated ones are checked at their methods. */
final class InlineConditionCheck implements Rule {

  @Override
  public Stream<Finding> check(Occurrence at) {
    Leaf test = at.is(Role.CONDITION) ? at.node().detail(Leaf.class) : null;
    return test != null && test.code().contains(Expr::writes)
        ? Stream.of(TreeMessages.INLINE_STORE.at(at.node().origin(), test.name()))
        : Stream.empty();
  }
}
