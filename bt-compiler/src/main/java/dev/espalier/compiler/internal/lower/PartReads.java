package dev.espalier.compiler.internal.lower;

import dev.espalier.compiler.internal.model.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Finds where a part of the robot cannot simply be written in place of a lambda's parameter. */
final class PartReads {
  private PartReads() {}

  /**
   * The parts in the code, each after those that it is read from; or none, if the code as it stands
   * reads each of them once and before all else.
   */
  static List<Expr.Part> toReadFirst(Expr code) {
    List<Expr.Part> uses = new ArrayList<>(code.all(Expr.Part.class).toList());

    if (uses.isEmpty() || uses.size() == leading(code)) {
      return List.of();
    }
    Collections.reverse(uses);
    return uses.stream().distinct().toList();
  }

  /** How many parts lie on the way to the operand that is evaluated first. */
  private static int leading(Expr code) {
    List<Expr> operands = code.operands();
    operands.removeIf(operand -> operand instanceof Expr.TypeRef || operand instanceof Expr.Ref);
    return (code instanceof Expr.Part ? 1 : 0)
        + (operands.isEmpty() ? 0 : leading(operands.get(0)));
  }
}
