package dev.espalier.processor;

import dev.espalier.processor.check.WorstTick;
import dev.espalier.processor.contract.BudgetProof;
import dev.espalier.processor.contract.Proofs;
import dev.espalier.processor.ir.Lowered;
import dev.espalier.processor.ir.Slot;
import dev.espalier.processor.model.Node;
import dev.espalier.processor.model.TreeModel;

/** A short account of a compiled tree, for people who review it. */
record Report(TreeModel tree, Lowered lowered, WorstTick mostCalls, Proofs proofs) {

  String text() {
    Node root = tree.root().node();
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
            .append(lowered.slots().stream().mapToInt(Slot::width).sum())
            .append(" bits, and ")
            .append(lowered.program().fields().size())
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
    return text.append('\n').toString();
  }
}
