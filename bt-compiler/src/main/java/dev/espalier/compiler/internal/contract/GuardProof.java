package dev.espalier.compiler.internal.contract;

import dev.espalier.compiler.internal.finding.ContractMessages;
import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.GuardTests;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.summary.SparseAnalysis;
import dev.espalier.compiler.internal.summary.Summarizer;
import dev.espalier.compiler.internal.witness.Property;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Proves {@code onlyIf} and {@code unless}. */
final class GuardProof {
  private final TreeModel tree;
  private final SparseAnalysis analysis;
  private final Verdicts verdicts;
  private final Map<Contract.Guard, Set<Occurrence>> guarded = new LinkedHashMap<>();
  private final Set<Occurrence> actions = new LinkedHashSet<>();

  /** For each call without arguments, the nodes whose code makes it. */
  private final Map<Expr, Set<Occurrence>> callers = new HashMap<>();

  GuardProof(TreeModel tree, SparseAnalysis analysis, Verdicts verdicts) {
    this.tree = tree;
    this.analysis = analysis;
    this.verdicts = verdicts;
  }

  void proveAll() {
    List<Occurrence> all = tree.root().subtree();
    for (Occurrence at : all) {
      if (tree.contract().covers(at.node())) {
        actions.add(at);
      }
      if (at.node().callsAction()) {
        for (Contract.Guard guard : at.node().detail(Leaf.class).contract().guards()) {
          guarded.computeIfAbsent(guard, key -> new LinkedHashSet<>()).add(at);
        }
      }
    }
    if (!guarded.isEmpty() || !tree.contract().guards().isEmpty()) {
      all.forEach(this::noteCalls);
    }
    checkExemptions(all);
    tree.contract().guards().forEach(guard -> prove(guard, actions, true));
    guarded.forEach((guard, targets) -> prove(guard, targets, false));
  }

  private void checkExemptions(List<Occurrence> all) {
    for (String exempt : tree.contract().exempt()) {
      List<String> names =
          all.stream()
              .filter(at -> at.node().callsAction())
              .map(at -> at.node().detail(Leaf.class).name())
              .toList();
      if (!names.contains(exempt)) {
        verdicts.broken(
            ContractMessages.UNKNOWN_EXEMPTION.suggesting(exempt, names).at(tree.origin(), exempt));
      }
    }
  }

  private void noteCalls(Occurrence at) {
    at.node().expressions().stream()
        .flatMap(code -> code.withoutCasts().all(Expr.Call.class))
        .filter(call -> call.arguments().isEmpty())
        .forEach(call -> callers.computeIfAbsent(call, key -> new LinkedHashSet<>()).add(at));
  }

  private void prove(Contract.Guard guard, Set<Occurrence> targets, boolean isOfTree) {
    Set<Occurrence> tests = callers.getOrDefault(guard.call().withoutCasts(), Set.of());
    Property.Guarded property = new Property.Guarded(guard, targets, tests, isOfTree);
    GuardFindings findings = new GuardFindings(tree, property);
    Optional<Occurrence> obscure = tests.stream().filter(at -> obscures(at, guard)).findFirst();
    if (targets.isEmpty() || (obscure.isEmpty() && followsFromStructure(property))) {
      verdicts.proved(findings.contract());
    } else if (obscure.isPresent()) {
      verdicts.broken(findings.obscured(obscure.get()));
    } else {
      verdicts.search(findings.contract(), property, findings::broken, findings::unproved);
    }
  }

  private boolean followsFromStructure(Property.Guarded property) {
    // A catch that a halt runs could ask the guard between any two calls.
    if (property.tests().stream().anyMatch(GuardProof::isTickedByHalts)) {
      return false;
    }
    List<Occurrence> leaves =
        Stream.concat(property.actions().stream(), property.tests().stream()).toList();
    Summarizer<Integer> ticks = analysis.on(leaves, new GuardFacts(property));
    // What happens above the leaves matters only if it can leave them running without a tick, or
    // tick them in a halt.
    Occurrence top = SparseAnalysis.around(leaves);
    for (Occurrence above = top.parent(); above != null; above = above.parent()) {
      if ((above.traits().holds(0) && !above.traits().isConcurrent())
          || above.is(Role.CUSTOM)
          || above.catchesHalts()) {
        top = above;
      }
    }
    return GuardFacts.isKeptBy(ticks.of(top)) || GuardFacts.isKeptBy(ticks.of(tree.root()));
  }

  private static boolean isTickedByHalts(Occurrence at) {
    return at.isCatchOfHalts() || at.ancestors().anyMatch(Occurrence::isCatchOfHalts);
  }

  private static boolean obscures(Occurrence caller, Contract.Guard guard) {
    return !caller.is(Role.CONDITION)
        || GuardTests.parse(caller.node().detail(Leaf.class).code(), guard)
            .contains(GuardTests.OBSCURE::equals);
  }
}
