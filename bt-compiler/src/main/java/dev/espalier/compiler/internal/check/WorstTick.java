package dev.espalier.compiler.internal.check;

import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.InnerCalls;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.summary.Algebra;
import dev.espalier.compiler.internal.summary.Summarizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The most expensive tick of a tree.
 *
 * @param total its cost, which stops growing at {@link #TOO_MUCH}
 * @param calls the leaves that it calls, in order; of a very long tick, the first ones
 */
public record WorstTick(long total, List<Occurrence> calls) {
  public static final long TOO_MUCH = Long.MAX_VALUE / 2;

  private static final int MAX_LISTED = 100_000;

  /** The tick with the most calls of leaves. */
  public static WorstTick byCalls(TreeModel tree) {
    return of(tree, call -> call.isLeaf() ? 1 : 0, at -> 0);
  }

  /**
   * The tick with the largest sum of budgets, where a call without one is free. A budget includes
   * the hooks, so a halt may take all of it.
   */
  public static WorstTick byBudgets(TreeModel tree) {
    return of(tree, call -> Math.max(0, call.maxMicros()), WorstTick::haltBudget);
  }

  private static long haltBudget(Occurrence at) {
    Leaf leaf = at.node().leaf().orElse(null);
    return leaf != null && leaf.cleansUp() ? Math.max(0, leaf.contract().maxMicros()) : 0;
  }

  private static WorstTick of(
      TreeModel tree, ToLongFunction<InnerCalls.Call> cost, ToLongFunction<Occurrence> halt) {
    Map<TreeNode, Long> known = new HashMap<>();
    ToLongFunction<Occurrence> ofNode =
        at ->
            known.computeIfAbsent(
                at.node(), node -> tree.innerCalls().madeBy(node).stream().mapToLong(cost).sum());
    return of(tree.root(), tree.haltFirst(), new Costs(ofNode, ofNode, halt));
  }

  /** For a subtree, under either order of handover, by the cost of one call of a node's leaf. */
  public static WorstTick of(Occurrence root, ToLongFunction<Occurrence> cost) {
    return of(root, true, new Costs(cost, at -> 0, at -> 0));
  }

  private static WorstTick of(Occurrence root, boolean haltFirst, Costs costs) {
    Calls worst = new Summarizer<>(costs, haltFirst, at -> null).of(root).any().all().closed();
    List<Occurrence> calls = new ArrayList<>();
    Deque<Calls> rest = new ArrayDeque<>(List.of(worst));
    while (!rest.isEmpty() && calls.size() < MAX_LISTED) {
      Calls part = rest.pop();
      if (part.leaf != null) {
        calls.add(part.leaf);
      } else if (part.first != null && part.second != null) {
        rest.push(part.second);
        rest.push(part.first);
      }
    }
    return new WorstTick(worst.cost, List.copyOf(calls));
  }

  /** A call, or two such lists in a row. It is no record, whose equality would walk all of it. */
  private static final class Calls {
    static final Calls NEVER = new Calls(-1, null, null, null);
    static final Calls EMPTY = new Calls(0, null, null, null);

    final long cost;
    final @Nullable Occurrence leaf;
    final @Nullable Calls first;
    final @Nullable Calls second;

    Calls(long cost, @Nullable Occurrence leaf, @Nullable Calls first, @Nullable Calls second) {
      this.cost = Math.min(cost, TOO_MUCH);
      this.leaf = leaf;
      this.first = first;
      this.second = second;
    }
  }

  private record Costs(
      ToLongFunction<Occurrence> cost,
      ToLongFunction<Occurrence> reading,
      ToLongFunction<Occurrence> halt)
      implements Algebra<Calls> {
    @Override
    public Calls never() {
      return Calls.NEVER;
    }

    @Override
    public Calls nothing() {
      return Calls.EMPTY;
    }

    @Override
    public Calls or(Calls one, Calls other) {
      return other.cost > one.cost ? other : one;
    }

    @Override
    public Calls then(Calls first, Calls second) {
      return first.equals(Calls.EMPTY)
          ? second
          : second.equals(Calls.EMPTY)
              ? first
              : new Calls(first.cost + second.cost, null, first, second);
    }

    @Override
    public Calls call(Occurrence at, Outcome outcome, boolean starting) {
      return new Calls(cost.applyAsLong(at), at, null, null);
    }

    @Override
    public Calls read(Occurrence at) {
      return unlessFree(at, at.node().detail().equals(Detail.NONE) ? 0 : reading.applyAsLong(at));
    }

    @Override
    public Calls halted(Occurrence at) {
      return unlessFree(at, halt.applyAsLong(at));
    }

    private static Calls unlessFree(Occurrence at, long total) {
      return total == 0 ? Calls.EMPTY : new Calls(total, at, null, null);
    }

    @Override
    public boolean includesAborts() {
      return true;
    }
  }
}
