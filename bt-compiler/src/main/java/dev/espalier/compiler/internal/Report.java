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
    Schema schema = lowered.schema();
    boolean hasBudgets = slowest.total() > 0;
    int bits = schema.slots().stream().mapToInt(Slot::width).sum();
    StringBuilder text =
        new StringBuilder(tree.target().name() + ", from " + tree.target().source());
    text.append("\n\nNodes: " + root.size() + ", in " + root.depth() + " levels");
    text.append("\nState: " + bits + " bits, and " + schema.fields().size() + " other fields");
    text.append("\nMost leaf calls in a tick: " + mostCalls.total() + "\n\nWorst path, ");
    text.append(hasBudgets ? slowest.total() + " us by the budgets:" : "by calls:");
    text.append(BudgetProof.breakdown(tree, hasBudgets ? slowest : mostCalls));
    text.append("\n\nContracts proved:" + (proofs.proved().isEmpty() ? " none" : ""));
    proofs.proved().forEach(contract -> text.append("\n  ").append(contract));
    List<Piece> pieces = schema.pieces();
    text.append(pieces.isEmpty() ? "" : "\n\nState, by the positions that lead to its node:");
    for (Piece piece : pieces) {
      text.append("\n  " + schema.path(piece) + ": " + piece.typeText() + ", " + piece.lifetime());
    }
    return text.append('\n').toString();
  }
}
