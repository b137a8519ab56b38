package dev.espalier.testkit.internal.profile;

import dev.espalier.compiler.NodeInfo;
import dev.espalier.compiler.StoredTree;
import dev.espalier.testkit.internal.NameIndex;
import dev.espalier.testkit.internal.Phrases;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.opentest4j.AssertionFailedError;

/**
 * The worst tick: the dearest path of calls, the dearest set of actions to halt from the tick
 * before, and the tree's own code.
 */
public final class Estimate {

  private static final int MAX_ROWS = 40;

  private record Row(long nanos, String what) {}

  public final long nanos;
  private final List<Row> rows = new ArrayList<>();
  private final Set<String> unmeasured = new LinkedHashSet<>();

  public Estimate(
      StoredTree tree,
      NameIndex<NodeInfo> names,
      ToLongFunction<NodeInfo> calls,
      ToLongFunction<NodeInfo> halts,
      long treeNanos,
      long slowestSeenNanos) {
    // An onEnd calls the same clean-up for a result as for a halt.
    ToLongFunction<NodeInfo> call =
        at ->
            at.kind().isEndAction()
                ? Math.max(calls.applyAsLong(at), halts.applyAsLong(at))
                : calls.applyAsLong(at);
    ToLongFunction<NodeInfo> halt =
        at ->
            !at.cleansUp()
                ? 0
                : at.kind().isEndAction() ? call.applyAsLong(at) : halts.applyAsLong(at);
    for (NodeInfo at : tree.root().subtree()) {
      if (at.isNeverDrawn()) {
        continue;
      }
      if (at.callsLeaf() && call.applyAsLong(at) == CostListener.NEVER) {
        unmeasured.add("never called: " + Phrases.placed(at, names));
      } else if (halt.applyAsLong(at) == CostListener.NEVER) {
        unmeasured.add("never halted: " + Phrases.placed(at, names));
      }
    }
    ToLongFunction<NodeInfo> knownHalt = at -> Math.max(0, halt.applyAsLong(at));
    ToLongFunction<NodeInfo> haltAtOnce =
        at ->
            Stream.concat(Stream.of(at), at.ancestors()).anyMatch(NodeInfo::canBeHaltedAtOnce)
                ? knownHalt.applyAsLong(at)
                : 0;
    Function<NodeInfo, String> words =
        at -> Phrases.placed(at, names) + (haltAtOnce.applyAsLong(at) > 0 ? ", with its halt" : "");
    long total = treeNanos;
    total += add(tree, at -> Math.max(0, call.applyAsLong(at)) + haltAtOnce.applyAsLong(at), words);
    total += add(tree, knownHalt, at -> "the halt of " + Phrases.placed(at, names));
    rows.add(new Row(treeNanos, "the tree's own code, with tracing"));
    rows.add(new Row(slowestSeenNanos - total, "further calls in the slowest tick that was seen"));
    rows.removeIf(row -> row.nanos <= 0);
    nanos = Math.max(total, slowestSeenNanos);
  }

  private long add(
      StoredTree tree, ToLongFunction<NodeInfo> cost, Function<NodeInfo, String> words) {
    StoredTree.Calls worst = tree.worstTick(cost);
    worst.leaves().forEach(at -> rows.add(new Row(cost.applyAsLong(at), words.apply(at))));
    return worst.total();
  }

  public void requireComplete(String tree) {
    if (!unmeasured.isEmpty()) {
      throw new AssertionFailedError(
          "The worst tick of "
              + tree
              + " is not known, because the scenario left leaves out."
              + gaps()
              + "\n  fix: lead the scenario there, or state a time with assume(name, amount, unit).");
    }
  }

  /** The dearest first. */
  public String table() {
    return rows.stream()
            .sorted(Comparator.comparingLong(Row::nanos).reversed())
            .limit(MAX_ROWS)
            .map(row -> String.format("  %8s  %s", Phrases.time(row.nanos), row.what))
            .collect(Collectors.joining("\n"))
        + (rows.size() > MAX_ROWS ? "\n  and " + (rows.size() - MAX_ROWS) + " cheaper calls" : "")
        + gaps();
  }

  private String gaps() {
    return unmeasured.stream()
        .limit(MAX_ROWS)
        .map(gap -> "\n  " + gap)
        .collect(Collectors.joining());
  }
}
