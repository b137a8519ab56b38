package dev.espalier.processor.contract;

import dev.espalier.processor.finding.Finding;
import dev.espalier.processor.model.Resource;
import dev.espalier.processor.model.TreeModel;
import dev.espalier.processor.ticks.Focus;
import java.util.List;

/**
 * What came of a tree's contracts.
 *
 * @param proved each contract that holds, in words
 */
public record Proofs(List<Finding> findings, List<String> proved) {

  public static Proofs of(TreeModel tree) {
    Verdicts verdicts = new Verdicts(tree);
    Focus focus = new Focus(tree.haltFirst());
    new GuardProof(tree, focus, verdicts).proveAll();
    Resource.contested(tree.root())
        .forEach(resource -> new ResourceProof(tree, resource, focus, verdicts).prove());
    BudgetProof.prove(tree, verdicts);
    return verdicts.proofs();
  }
}
