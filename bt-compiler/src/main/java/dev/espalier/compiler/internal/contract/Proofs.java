package dev.espalier.compiler.internal.contract;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.model.Resource;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.summary.SparseAnalysis;
import java.util.List;

/**
 * What came of a tree's contracts.
 *
 * @param proved each contract that holds, in words
 */
public record Proofs(List<Finding> findings, List<String> proved) {

  public static Proofs of(TreeModel tree) {
    Verdicts verdicts = new Verdicts(tree);
    SparseAnalysis analysis = new SparseAnalysis(tree.haltFirst());
    new GuardProof(tree, analysis, verdicts).proveAll();
    Resource.contested(tree.root())
        .forEach(resource -> new ResourceProof(tree, resource, analysis, verdicts).prove());
    BudgetProof.prove(tree, verdicts);
    return verdicts.proofs();
  }
}
