package dev.espalier.compiler.internal.model;

import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What a node can return, while its kind works that out from what its children can. */
public final class Outcomes {
  private final Set<Outcome> found = EnumSet.noneOf(Outcome.class);
  public final Traits traits;
  private final Detail detail;
  public final List<TreeNode> children;

  private Outcomes(Kind kind, Detail detail, List<TreeNode> children) {
    traits = kind.traits();
    this.detail = detail;
    this.children = children;
  }

  static Set<Outcome> of(Kind kind, Detail detail, List<TreeNode> children) {
    return Collections.unmodifiableSet(kind.outcomes(new Outcomes(kind, detail, children)).found);
  }

  /** What it makes of the outcomes of its first child. */
  public Outcomes child() {
    children.get(0).outcomes().forEach(outcome -> add(traits.map(outcome)));
    return this;
  }

  public long count(Outcome... anyOf) {
    return children.stream().filter(child -> Stream.of(anyOf).anyMatch(child::can)).count();
  }

  public boolean any(Outcome outcome) {
    return count(outcome) > 0;
  }

  public boolean all(Outcome outcome) {
    return count(outcome) == children.size();
  }

  public Outcomes add(Outcome outcome) {
    return addIf(true, outcome);
  }

  public Outcomes addIf(boolean possible, Outcome outcome) {
    if (possible) {
      found.add(outcome);
    }
    return this;
  }

  public Outcomes addAll(List<TreeNode> nodes) {
    nodes.forEach(node -> found.addAll(node.outcomes()));
    return this;
  }

  public <D extends Detail> D detail(Class<D> type) {
    return type.cast(detail);
  }

  public Outcomes remove(Outcome outcome) {
    found.remove(outcome);
    return this;
  }

  public boolean has(Outcome outcome) {
    return found.contains(outcome);
  }

  /** For children that can end it in any order, and that all have to pass to let it pass. */
  public Outcomes inAnyOrder() {
    Outcome onward = traits.onward();
    return addIf(any(onward.inverted()), onward.inverted())
        .addIf(any(RUNNING), RUNNING)
        .addIf(any(onward) && count(onward, SKIPPED) == children.size(), onward)
        .addIf(all(SKIPPED), SKIPPED);
  }
}
