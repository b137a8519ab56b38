package dev.espalier.compiler.internal.contract;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.witness.Property;
import dev.espalier.compiler.internal.witness.Search;
import dev.espalier.compiler.internal.witness.Witness;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Collects what is proved and what is not. */
final class Verdicts {
  /** A search can take seconds, so further broken contracts wait for the next build. */
  private static final int MAX_ERRORS = 8;

  private final TreeModel tree;
  private final List<Finding> findings = new ArrayList<>();
  private final List<String> proved = new ArrayList<>();

  Verdicts(TreeModel tree) {
    this.tree = tree;
  }

  void proved(String contract) {
    proved.add(contract);
  }

  void broken(Finding finding) {
    findings.add(finding);
  }

  /** Where the structure proves nothing, a small tree may be cleared by trying all its runs. */
  void search(
      String contract,
      Property property,
      Function<Witness, Finding> explain,
      Supplier<Finding> unproved) {
    if (findings.size() >= MAX_ERRORS) {
      return;
    }
    Search.Result result = Search.run(tree, property);
    if (result.holds()) {
      proved(contract);
    } else {
      broken(result.witness() == null ? unproved.get() : explain.apply(result.witness()));
    }
  }

  Proofs proofs() {
    return new Proofs(List.copyOf(findings), List.copyOf(proved));
  }
}
