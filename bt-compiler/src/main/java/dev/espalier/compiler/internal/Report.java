package dev.espalier.compiler.internal;

import dev.espalier.compiler.internal.check.WorstTick;
import dev.espalier.compiler.internal.contract.BudgetProof;
import dev.espalier.compiler.internal.contract.Proofs;
import dev.espalier.compiler.internal.ir.Lowered;
import dev.espalier.compiler.internal.ir.Piece;
import dev.espalier.compiler.internal.ir.Schema;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.model.TreeNode;
import java.util.List;

/** A short account of a compiled tree, for people who review it. */
public record Report(TreeModel tree, Lowered lowered, WorstTick mostCalls, Proofs proofs) {

  public String text() {
    TreeNode root = tree.root().node();
    WorstTick slowest = WorstTick.byBudgets(tree);
    StringBuilder text =
        new StringBuilder()
            .append(tree.target().name())
            .append(", from ")
            .append(tree.target().source())
            .append("\n\nNodes: ")
            .append(root.size())
            .append(", in ")
            .append(root.depth())
            .append(" levels")
            .append("\nState: ")
            .append(lowered.schema().slots().stream().mapToInt(Slot::width).sum())
            .append(" bits, and ")
            .append(lowered.schema().fields().size())
            .append(" other fields")
            .append("\nMost leaf calls in a tick: ")
            .append(mostCalls.total())
            .append("\n\nWorst path")
            .append(
                slowest.total() > 0
                    ? ", " + slowest.total() + " us by the budgets:"
                    : ", by calls:")
            .append(BudgetProof.bill(tree, slowest.total() > 0 ? slowest : mostCalls))
            .append("\n\nContracts proved:")
            .append(proofs.proved().isEmpty() ? " none" : "");
    proofs.proved().forEach(contract -> text.append("\n  ").append(contract));
    Schema schema = lowered.schema();
    List<Piece> pieces = schema.pieces();
    text.append(pieces.isEmpty() ? "" : "\n\nState, by the positions that lead to its node:");
    pieces.forEach(
        piece ->
            text.append(
                "\n  %s: %s, %s"
                    .formatted(schema.path(piece), piece.typeText(), piece.lifetime())));
    return text.append('\n').toString();
  }
}
