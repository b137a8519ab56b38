package dev.espalier.processor.contract;

import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.finding.Spelling;
import dev.espalier.processor.model.Contract;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.GuardTests;
import dev.espalier.processor.model.Kind;
import dev.espalier.processor.model.Leaf;
import dev.espalier.processor.model.Node;
import dev.espalier.processor.model.Occurrence;
import dev.espalier.processor.model.TreeModel;
import dev.espalier.processor.ticks.Focus;
import dev.espalier.processor.ticks.Ticks;
import dev.espalier.processor.witness.Watch;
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
  private final Focus focus;
  private final Verdicts verdicts;
  private final Map<Contract.Guard, Set<Occurrence>> guarded = new LinkedHashMap<>();
  private final Set<Occurrence> actions = new LinkedHashSet<>();

  /** For each call without arguments, the nodes whose code makes it. */
  private final Map<Expr, Set<Occurrence>> callers = new HashMap<>();

  GuardProof(TreeModel tree, Focus focus, Verdicts verdicts) {
    this.tree = tree;
    this.focus = focus;
    this.verdicts = verdicts;
  }

  void proveAll() {
    List<Occurrence> all = tree.root().subtree();
    for (Occurrence at : all) {
      if (tree.contract().covers(at.node())) {
        actions.add(at);
      }
      if (at.node().callsAction()) {
        at.node()
            .detail(Leaf.class)
            .contract()
            .guards()
            .forEach(guard -> guarded.computeIfAbsent(guard, key -> new LinkedHashSet<>()).add(at));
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
              .map(Occurrence::node)
              .filter(Node::callsAction)
              .map(node -> node.detail(Leaf.class).name())
              .distinct()
              .toList();
      if (!names.contains(exempt)) {
        verdicts.broken(
            Problem.UNKNOWN_EXEMPTION.at(
                tree.origin(), exempt, Spelling.suggest(exempt, names, "remove it.")));
      }
    }
  }

  private void noteCalls(Occurrence at) {
    at.node()
        .expressions()
        .forEach(
            code ->
                code.withoutCasts()
                    .walk(
                        part -> {
                          if (part instanceof Expr.Call call && call.arguments().isEmpty()) {
                            callers.computeIfAbsent(call, key -> new LinkedHashSet<>()).add(at);
                          }
                        }));
  }

  private void prove(Contract.Guard guard, Set<Occurrence> targets, boolean isOfTree) {
    Set<Occurrence> tests = callers.getOrDefault(guard.call().withoutCasts(), Set.of());
    Watch.Guarded watch = new Watch.Guarded(guard, targets, tests, isOfTree);
    GuardStory story = new GuardStory(tree, watch);
    Optional<Occurrence> obscure =
        tests.stream()
            .filter(
                at ->
                    at.kind() != Kind.CONDITION
                        || GuardTests.parse(at.node().detail(Leaf.class).code(), guard)
                            .contains(GuardTests.OBSCURE::equals))
            .findFirst();
    if (targets.isEmpty() || (obscure.isEmpty() && followsFromStructure(watch))) {
      verdicts.proved(story.contract());
    } else if (obscure.isPresent()) {
      verdicts.broken(story.obscured(obscure.get()));
    } else {
      verdicts.search(story.contract(), watch, story::broken, story::unproved);
    }
  }

  private boolean followsFromStructure(Watch.Guarded watch) {
    // A catch that a halt runs could ask the guard between any two calls.
    if (watch.tests().stream().anyMatch(GuardProof::isTickedByHalts)) {
      return false;
    }
    List<Occurrence> leaves =
        Stream.concat(watch.actions().stream(), watch.tests().stream()).toList();
    Ticks<Integer> ticks = focus.on(leaves, new GuardFacts(watch));
    // What happens above the leaves matters only if it can leave them running without a tick, or
    // tick them in a halt.
    Occurrence top = Focus.around(leaves);
    for (Occurrence above = top.parent(); above != null; above = above.parent()) {
      if (above.kind() == Kind.WHILE_DO_ELSE
          || above.kind() == Kind.CONTROL
          || above.kind() == Kind.TRY_CATCH_ON_HALT) {
        top = above;
      }
    }
    return GuardFacts.isKeptBy(ticks.of(top)) || GuardFacts.isKeptBy(ticks.of(tree.root()));
  }

  private static boolean isTickedByHalts(Occurrence at) {
    Occurrence parent = at.parent();
    return parent != null && (at.isCatchOfHalts() || isTickedByHalts(parent));
  }
}
