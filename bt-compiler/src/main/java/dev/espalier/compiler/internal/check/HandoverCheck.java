package dev.espalier.compiler.internal.check;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.TreeMessages;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Resource;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.summary.Runs;
import dev.espalier.compiler.internal.summary.Summarizer;
import dev.espalier.compiler.internal.summary.Summary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds a branch of a reactive node that takes the turn from a later one, and hands it back. */
final class HandoverCheck implements Rule {
  /** An action that halts a later child, or a later user of its resource, before it starts. */
  private record Takeover(Occurrence action, Occurrence halted) {}

  private final boolean haltFirst;
  private final Map<Occurrence, NavigableMap<Integer, Takeover>> byBranch = new HashMap<>();

  /** For each number, how many actions have a lower one. */
  private final int[] actionsBefore;

  private final Summarizer<Integer> allActions;
  private final Summarizer<Integer> longActions;

  HandoverCheck(TreeModel tree) {
    haltFirst = tree.haltFirst();
    allActions = new Summarizer<>(new ActionFacts(at -> true), haltFirst, at -> null);
    longActions =
        new Summarizer<>(new ActionFacts(at -> at.node().isLongAction()), haltFirst, at -> null);
    actionsBefore = new int[tree.root().number() + 2];
    for (Occurrence at : tree.root().subtree()) {
      actionsBefore[at.number() + 1] = actionsBefore[at.number()] + (at.is(Role.ACTION) ? 1 : 0);
    }
    tree.root().claims().forEach(claim -> add(claim.branch(), claim.action(), claim.firstHalted()));
    Resource.contested(tree.root())
        .forEach(resource -> resource.users().forEach(user -> addRival(user, resource)));
  }

  private void addRival(Occurrence user, Resource resource) {
    for (Occurrence branch = user, above = user.parent();
        above != null;
        branch = above, above = above.parent()) {
      if (above.traits().isReactive()) {
        for (Occurrence rival : resource.usersBetween(branch.number() + 1, above.number())) {
          if (rival.can(RUNNING)) {
            add(branch, user, rival);
            break;
          }
        }
      }
    }
  }

  private void add(Occurrence branch, Occurrence action, Occurrence halted) {
    if (action.is(Role.ACTION)) {
      byBranch
          .computeIfAbsent(branch, key -> new TreeMap<>())
          .putIfAbsent(action.number(), new Takeover(action, halted));
    }
  }

  @Override
  public Stream<Finding> check(Occurrence at) {
    List<Finding> findings = new ArrayList<>();
    Outcome onward = at.traits().onward();
    Occurrence laterRunner = null;
    for (int i = at.traits().isReactive() ? at.children().size() - 1 : -1; i >= 0; i--) {
      Occurrence branch = at.child(i);
      if (laterRunner != null && branch.can(onward)) {
        Occurrence later = laterRunner;
        handsBack(branch, onward)
            .or(() -> failsSlowly(branch, onward, later))
            .ifPresent(findings::add);
      }
      laterRunner = branch.can(RUNNING) ? branch : laterRunner;
    }
    return findings.stream();
  }

  private Optional<Finding> handsBack(Occurrence branch, Outcome onward) {
    NavigableMap<Integer, Takeover> takeovers = byBranch.get(branch);
    if (takeovers == null) {
      return Optional.empty();
    }
    Summary<Integer> ticks =
        new Summarizer<>(
                new ActionFacts(at -> takeovers.containsKey(at.number())),
                haltFirst,
                at -> allTakeOver(at, takeovers) ? allActions.of(at) : null)
            .of(branch);
    Runs<Integer> passing = ticks.any().passing(onward);
    // A reactiveSequence that starts work again after its success has a warning of its own.
    if (onward == FAILURE
        ? !ActionFacts.anyWithCall(passing)
        : !ActionFacts.anyWithFailure(passing)) {
      return Optional.empty();
    }
    Takeover takeover =
        takeovers.values().stream()
            .filter(each -> ActionFacts.mayFail(each.action))
            .findFirst()
            .orElse(takeovers.firstEntry().getValue());
    String action = takeover.action.node().name();
    String halted = Rule.mention(takeover.halted);
    if (haltFirst && !ActionFacts.anyWithoutCall(ticks.fresh().all())) {
      return Optional.of(at(takeover.action, TreeMessages.RESTARTS_ON_FAILURE, action, halted));
    }
    return onward == FAILURE && ActionFacts.anyWithoutCall(ticks.fresh().all())
        ? Optional.of(at(takeover.action, TreeMessages.FALLS_THROUGH, action, halted))
        : Optional.empty();
  }

  private boolean allTakeOver(Occurrence subtree, NavigableMap<Integer, Takeover> takeovers) {
    int actions = actionsBefore[subtree.number() + 1] - actionsBefore[subtree.firstNumber()];
    return actions == takeovers.subMap(subtree.firstNumber(), true, subtree.number(), true).size();
  }

  /** No later child can finish if the only way to it is through work that then starts again. */
  private Optional<Finding> failsSlowly(Occurrence branch, Outcome onward, Occurrence later) {
    if (onward != FAILURE || !branch.can(RUNNING)) {
      return Optional.empty();
    }
    Summary<Integer> ticks = longActions.of(branch);
    if (!ticks.resumed().get(FAILURE).exist()
        || ActionFacts.anyWithoutCall(ticks.fresh().passing(FAILURE))) {
      return Optional.empty();
    }
    return Optional.of(
        at(branch, TreeMessages.RESTARTS_AFTER_FAILURE, Rule.subject(branch), Rule.mention(later)));
  }

  /** Any method on the way to the node may accept it, and so may the leaf. */
  private static Finding at(Occurrence node, Message message, Object... details) {
    Finding finding =
        message
            .at(node.node().origin(), details)
            .relatedTo(node.node().leaf().map(leaf -> leaf.contract().declared()).orElse(null));
    for (Occurrence above : node.ancestors().toList()) {
      finding = finding.relatedTo(above.node().origin());
    }
    return finding;
  }
}
