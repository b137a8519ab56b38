package dev.espalier.testkit;

import dev.espalier.compiler.internal.check.WorstTick;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.opentest4j.AssertionFailedError;

/**
 * The worst tick: the dearest path of calls, the dearest set of actions to halt from the tick
 * before, and the tree's own code.
 */
final class Estimate {
  /** Beneath these, an action can be called and then halted in one tick. */
  private static final Set<Kind> CONCURRENT =
      EnumSet.of(
          Kind.PARALLEL,
          Kind.DEADLINE,
          Kind.REACTIVE_PARALLEL,
          Kind.NONBLOCKING_SEQUENCE,
          Kind.PIPELINE_SEQUENCE,
          Kind.TRY_CATCH_ON_HALT,
          Kind.CONTROL);

  private static final int MAX_ROWS = 40;

  private record Row(long nanos, String what) {}

  final long nanos;
  private final List<Row> rows = new ArrayList<>();
  private final Set<String> unmeasured = new LinkedHashSet<>();

  Estimate(
      Occurrence root,
      NameIndex<Occurrence> names,
      ToLongFunction<Occurrence> calls,
      ToLongFunction<Occurrence> halts,
      long treeNanos,
      long slowestSeenNanos) {
    // An onEnd calls the same clean-up for a result as for a halt.
    ToLongFunction<Occurrence> call =
        at ->
            at.kind() == Kind.ON_END
                ? Math.max(calls.applyAsLong(at), halts.applyAsLong(at))
                : calls.applyAsLong(at);
    ToLongFunction<Occurrence> halt =
        at ->
            !hasCleanUp(at)
                ? 0
                : at.kind() == Kind.ON_END ? call.applyAsLong(at) : halts.applyAsLong(at);
    for (Occurrence at : root.subtree()) {
      if (at.node().leaf().isPresent() && call.applyAsLong(at) == CostListener.NEVER) {
        unmeasured.add("never called: " + Phrases.placed(at, names));
      } else if (halt.applyAsLong(at) == CostListener.NEVER) {
        unmeasured.add("never halted: " + Phrases.placed(at, names));
      }
    }
    ToLongFunction<Occurrence> knownHalt = at -> Math.max(0, halt.applyAsLong(at));
    ToLongFunction<Occurrence> haltAtOnce = at -> isConcurrent(at) ? knownHalt.applyAsLong(at) : 0;
    long total =
        add(
                root,
                at -> Math.max(0, call.applyAsLong(at)) + haltAtOnce.applyAsLong(at),
                at ->
                    Phrases.placed(at, names)
                        + (haltAtOnce.applyAsLong(at) > 0 ? ", with its halt" : ""))
            + add(root, knownHalt, at -> "the halt of " + Phrases.placed(at, names))
            + treeNanos;
    rows.add(new Row(treeNanos, "the tree's own code, with tracing"));
    rows.add(new Row(slowestSeenNanos - total, "further calls in the slowest tick that was seen"));
    rows.removeIf(row -> row.nanos <= 0);
    nanos = Math.max(total, slowestSeenNanos);
  }

  private long add(
      Occurrence root, ToLongFunction<Occurrence> cost, Function<Occurrence, String> words) {
    WorstTick worst = Variants.onDeepStack(() -> WorstTick.of(root, cost));
    worst.calls().forEach(at -> rows.add(new Row(cost.applyAsLong(at), words.apply(at))));
    return worst.total();
  }

  private static boolean hasCleanUp(Occurrence at) {
    Leaf leaf = at.node().leaf().orElse(null);
    return leaf != null
        && at.can(Outcome.RUNNING)
        && (at.kind() == Kind.ON_END
            || leaf.result().isJob()
            || leaf.result() == Leaf.Result.BEHAVIOR
            || !leaf.hooks().onHalt().isEmpty()
            || !leaf.hooks().onEnd().isEmpty());
  }

  private static boolean isConcurrent(Occurrence at) {
    Occurrence parent = at.parent();
    return parent != null && (CONCURRENT.contains(parent.kind()) || isConcurrent(parent));
  }

  void requireComplete(String tree) {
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
  String table() {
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
