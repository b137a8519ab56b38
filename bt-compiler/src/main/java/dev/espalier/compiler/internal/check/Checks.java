package dev.espalier.compiler.internal.check;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.TreeModel;
import java.util.Comparator;
import java.util.List;

/** Runs the checks for warnings and hazards, neither of which keeps a tree from being lowered. */
public final class Checks {
  private Checks() {}

  public static List<Finding> findings(TreeModel tree) {
    List<Rule> rules =
        List.of(
            new UnreachableChildCheck(),
            new NeedlessDecoratorCheck(),
            new ParallelCheck(),
            new RestartCheck(tree),
            new HandoverCheck(tree),
            new HaltHookCheck(),
            new ResourceNameCheck(),
            new InlineConditionCheck());
    Comparator<Origin> byPlace = Comparator.comparing(Origin::path).thenComparingInt(Origin::line);
    return tree.root().subtree().stream()
        .filter(at -> !isSpelledOut(at))
        .flatMap(at -> rules.stream().flatMap(rule -> rule.check(at)))
        .map(finding -> finding.relatedTo(tree.origin()))
        .sorted(Comparator.comparing(Finding::origin, byPlace))
        .toList();
  }

  /** An XML element with conditions becomes several nodes at one place, which nobody wrote. */
  private static boolean isSpelledOut(Occurrence at) {
    return at.children().stream()
        .anyMatch(child -> child.node().origin().equals(at.node().origin()));
  }
}
