package dev.espalier.compiler.internal.contract;

import dev.espalier.compiler.internal.finding.ContractMessages;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Receiver;
import dev.espalier.compiler.internal.model.Resource;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.model.Uses;
import dev.espalier.compiler.internal.summary.ResourceFacts;
import dev.espalier.compiler.internal.summary.Runs;
import dev.espalier.compiler.internal.summary.SparseAnalysis;
import dev.espalier.compiler.internal.summary.States;
import dev.espalier.compiler.internal.summary.Summarizer;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.witness.Property;
import dev.espalier.compiler.internal.witness.Witness;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Proves {@code uses} for one resource. */
final class ResourceProof {
  private final TreeModel tree;
  private final Resource resource;
  private final Verdicts verdicts;
  private final Set<Occurrence> users;
  private final ResourceFacts usage;
  private final Summarizer<Integer> ticks;

  ResourceProof(TreeModel tree, Resource resource, SparseAnalysis analysis, Verdicts verdicts) {
    this.tree = tree;
    this.resource = resource;
    this.verdicts = verdicts;
    users = new LinkedHashSet<>(resource.users());
    usage = new ResourceFacts(users);
    ticks = analysis.on(users, usage);
  }

  void prove() {
    String contract = "uses = \"" + resource.name() + "\" for " + WitnessText.names(users);
    Occurrence top = SparseAnalysis.around(users);
    Optional<Finding> starvation = starvation(top);
    if (starvation.isPresent()) {
      verdicts.broken(starvation.get());
    } else if (!mayOverlap(top) || !mayOverlap(tree.root())) {
      verdicts.proved(contract);
    } else {
      verdicts.search(contract, new Property.Exclusive(users), this::overlap, () -> unproved(top));
    }
  }

  private boolean mayOverlap(Occurrence at) {
    Summary<Integer> summary = ticks.of(at);
    Runs<Integer> all = summary.any().all().or(summary.halt());
    return States.isBroken(all.open() | all.closed());
  }

  /** A user that a reactiveSequence calls on every tick would halt a later one on every tick. */
  private Optional<Finding> starvation(Occurrence top) {
    Set<Occurrence> seen = new HashSet<>();
    for (Occurrence user : users) {
      for (Occurrence branch = user;
          !branch.equals(top) && seen.add(branch);
          branch = Objects.requireNonNull(branch.parent())) {
        Occurrence parent = Objects.requireNonNull(branch.parent());
        if (tree.haltFirst()
            && parent.traits().isReactive()
            && parent.traits().isSequence()
            && (branch.can(Outcome.SUCCESS) || branch.can(Outcome.SKIPPED))
            && !ResourceFacts.canPassUntouched(ticks.of(branch))) {
          Optional<Occurrence> later =
              parent.children().stream()
                  .skip(branch.index() + 1L)
                  .filter(child -> usage.canHold(ticks.of(child)))
                  .findFirst();
          if (later.isPresent()) {
            return Optional.of(starves(user, later.get(), parent));
          }
        }
      }
    }
    return Optional.empty();
  }

  private Finding starves(Occurrence user, Occurrence laterChild, Occurrence sequence) {
    String first = user.node().name();
    Occurrence later =
        users.stream()
            .filter(at -> laterChild.contains(at) && at.node().isLongAction())
            .findFirst()
            .orElseThrow();
    Object[] names = {both(user, later), WitnessText.mention(sequence), first, later.node().name()};
    return ContractMessages.STARVES.at(user.node().origin(), names);
  }

  private Finding overlap(Witness witness) {
    Occurrence action = witness.action();
    Occurrence rival = Objects.requireNonNull(witness.rival());
    Occurrence parent = SparseAnalysis.around(List.of(action, rival));
    String remark =
        ContractMessages.STILL_RUNS.formatted(
            rival.node().name(), rival.node().origin(), WitnessText.mention(parent));
    return fix(ContractMessages.OVERLAP, action, parent)
        .at(action.node().origin(), both(rival, action), WitnessText.of(witness, remark));
  }

  private Finding unproved(Occurrence top) {
    return fix(ContractMessages.OVERLAP_UNPROVED, top, top)
        .at(top.node().origin(), resource.name(), top.node().description());
  }

  private String both(Occurrence one, Occurrence other) {
    String first = one.node().name();
    String second = other.node().name();
    for (Occurrence user : List.of(one, other)) {
      if (user.node().uses().others() == Uses.Others.ALL) {
        return ContractMessages.UNKNOWN_NESTED_TREE.formatted(first, second, user.node().name());
      }
    }
    List<String> receivers =
        Stream.of(one, other)
            .map(user -> user.node().uses())
            .filter(uses -> !uses.names().contains(resource.name()))
            .flatMap(uses -> uses.receivers().stream())
            .map(Receiver::text)
            .distinct()
            .toList();
    return receivers.size() == 2
        ? ContractMessages.MAY_BE_ONE_OBJECT.formatted(
            first, second, receivers.get(0), receivers.get(1))
        : ContractMessages.SAME_RESOURCE.formatted(
            first, second, receivers.isEmpty() ? resource.name() : receivers.get(0));
  }

  private Message fix(Message message, Occurrence action, Occurrence parent) {
    if (parent.traits().isReactive() && !tree.haltFirst()) {
      return message.withFix(ContractMessages.HALT_FIRST);
    } else if (parent.traits().isReactive() && action.is(Role.END_ACTION)) {
      return message.withFix(ContractMessages.WRAP_ACTION);
    }
    return action.node().uses().receivers().isEmpty()
        ? message
        : message.withFix(ContractMessages.TELL_APART);
  }
}
