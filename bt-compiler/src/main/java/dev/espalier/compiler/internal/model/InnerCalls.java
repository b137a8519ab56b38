package dev.espalier.compiler.internal.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The calls inside the expressions of a tree: in arguments, receivers, inline leaves, switches and
 * amounts. Any other call there is free.
 *
 * @param known by their code without casts
 */
public record InnerCalls(Map<Expr, Call> known) {
  public static final InnerCalls NONE = new InnerCalls(Map.of());

  /**
   * One call of a method of the user's.
   *
   * @param maxMicros its budget, or {@link Contract#NO_BUDGET}
   */
  public record Call(String method, boolean isLeaf, long maxMicros) {
    private static Call of(Leaf leaf) {
      return new Call(leaf.name(), true, leaf.contract().maxMicros());
    }
  }

  /** The most calls that one tick of a node makes, without those of its children. */
  public List<Call> madeBy(TreeNode node) {
    List<Call> calls = new ArrayList<>();
    Leaf leaf = node.leaf().orElse(null);
    if (leaf == null) {
      // A loop over items looks for the end after an item, for the next item, and for the end
      // again.
      for (int reading = node.detail() instanceof Detail.Items ? 3 : 1; reading > 0; reading--) {
        node.expressions().forEach(code -> addAll(code, calls));
      }
    } else if (leaf.ports() == null && leaf.result() != Leaf.Result.BEHAVIOR) {
      addAll(leaf.code(), calls);
      if (calls.stream().noneMatch(Call::isLeaf)) {
        calls.add(new Call(leaf.name(), true, 0));
      }
    } else {
      addWithOperands(leaf, calls);
    }
    if (leaf != null) {
      leaf.rechecks().forEach(recheck -> addWithOperands(recheck.guard().condition(), calls));
    }
    return calls;
  }

  private void addWithOperands(Leaf leaf, List<Call> calls) {
    leaf.code().operands().forEach(operand -> addAll(operand, calls));
    calls.add(Call.of(leaf));
  }

  private void addAll(Expr code, List<Call> calls) {
    if (!known.isEmpty()) {
      code.withoutCasts().all().map(known::get).filter(Objects::nonNull).forEach(calls::add);
    }
  }
}
