package dev.espalier.processor.contract;

import dev.espalier.processor.model.Contract;
import dev.espalier.processor.model.Detail;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.GuardTests;
import dev.espalier.processor.model.Kind;
import dev.espalier.processor.model.Leaf;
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
      if (at.kind() == Kind.ACTION || at.kind() == Kind.ON_END) {
        actions.add(at);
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
    tree.contract().guards().forEach(guard -> prove(guard, actions, true));
    guarded.forEach((guard, targets) -> prove(guard, targets, false));
  }

  private void noteCalls(Occurrence at) {
    codeOf(at.node().detail())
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

  private static Stream<Expr> codeOf(Detail detail) {
    if (detail instanceof Leaf leaf) {
      return Stream.of(leaf.code());
    } else if (detail instanceof Detail.Control control) {
      return codeOf(control.method());
    } else if (detail instanceof Detail.Span span) {
      return Stream.ofNullable(span.amount());
    } else if (detail instanceof Detail.Count count) {
      return Stream.ofNullable(count.amount());
    } else if (detail instanceof Detail.Items items) {
      return Stream.of(items.size());
    }
    return detail instanceof Detail.Cases cases ? Stream.of(cases.subject()) : Stream.empty();
  }
}
