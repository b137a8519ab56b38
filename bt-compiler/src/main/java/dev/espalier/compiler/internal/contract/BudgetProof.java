package dev.espalier.compiler.internal.contract;

import dev.espalier.compiler.internal.check.WorstTick;
import dev.espalier.compiler.internal.finding.ContractMessages;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.InnerCalls;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.TreeModel;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Proves {@code maxMicros}. */
public final class BudgetProof {
  private static final int MAX_LINES = 20;

  private BudgetProof() {}

  static void prove(TreeModel tree, Verdicts verdicts) {
    long allowed = tree.contract().maxMicros();
    if (allowed == Contract.NO_BUDGET) {
      return;
    }
    Map<String, Finding> unknown = new LinkedHashMap<>();
    for (Occurrence at : tree.root().subtree()) {
      for (InnerCalls.Call call : tree.innerCalls().madeBy(at.node())) {
        if (call.maxMicros() == Contract.NO_BUDGET) {
          Message message = ContractMessages.NO_BUDGET;
          message = call.isLeaf() ? message : message.withFix(ContractMessages.CALL_IN_LEAF);
          unknown.putIfAbsent(call.method(), message.at(at.node().origin(), call.method()));
        }
      }
    }
    unknown.values().forEach(verdicts::broken);
    if (unknown.isEmpty()) {
      WorstTick worst = WorstTick.byBudgets(tree);
      if (worst.total() <= allowed) {
        verdicts.proved(
            "maxMicros = " + allowed + ": the worst tick takes " + worst.total() + " us");
      } else {
        verdicts.broken(
            ContractMessages.OVER_BUDGET.at(
                tree.origin(), worst.total(), allowed, breakdown(tree, worst)));
      }
    }
  }

  /** The calls of a tick in order, one line for each leaf. */
  public static String breakdown(TreeModel tree, WorstTick tick) {
    Map<Occurrence, Long> counts =
        tick.calls().stream()
            .collect(Collectors.groupingBy(at -> at, LinkedHashMap::new, Collectors.counting()));
    Set<Occurrence> costliest =
        counts.keySet().stream()
            .sorted(Comparator.comparingLong(at -> -micros(tree, at) * counts.getOrDefault(at, 0L)))
            .limit(MAX_LINES)
            .collect(Collectors.toSet());
    StringBuilder text = new StringBuilder();
    counts.forEach(
        (at, count) -> {
          if (costliest.contains(at)) {
            String cost =
                micros(tree, at) == Contract.NO_BUDGET ? "no budget" : micros(tree, at) + " us";
            String times = count > 1 ? count + " x " : "";
            text.append(
                "\n  %s (%s): %s".formatted(at.node().name(), at.node().origin(), times + cost));
          }
        });
    return counts.size() > MAX_LINES
        ? text + "\n  and " + (counts.size() - MAX_LINES) + " more"
        : text.toString();
  }

  private static long micros(TreeModel tree, Occurrence at) {
    List<InnerCalls.Call> calls = tree.innerCalls().madeBy(at.node());
    return calls.stream().anyMatch(call -> call.maxMicros() == Contract.NO_BUDGET)
        ? Contract.NO_BUDGET
        : calls.stream().mapToLong(InnerCalls.Call::maxMicros).sum();
  }
}
