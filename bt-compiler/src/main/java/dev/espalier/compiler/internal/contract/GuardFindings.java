package dev.espalier.compiler.internal.contract;

import dev.espalier.compiler.internal.finding.ContractMessages;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Kind.Resume;
import dev.espalier.compiler.internal.model.Kind.Shape;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.witness.Property;
import dev.espalier.compiler.internal.witness.Witness;
import java.util.List;
import java.util.Optional;

/** Words what came of a guard. */
final class GuardFindings {
  private final TreeModel tree;
  private final Property.Guarded property;
  private final String guard;

  GuardFindings(TreeModel tree, Property.Guarded property) {
    this.tree = tree;
    this.property = property;
    guard = '"' + property.guard().name() + '"';
  }

  String contract() {
    List<String> exempt = tree.contract().exempt();
    String who =
        property.exemptsHalts()
            ? "every action" + (exempt.isEmpty() ? "" : " but " + String.join(", ", exempt))
            : WitnessText.names(property.actions());
    return property.guard().written() + " for " + who;
  }

  Finding broken(Witness witness) {
    Occurrence action = witness.action();
    Contract.Guard broken = property.guard();
    Occurrence resumer =
        witness.isUnasked() && witness.steps().size() > 1 ? resumer(action).orElse(null) : null;
    String remark =
        resumer == null
            ? null
            : ContractMessages.RESUMES.formatted(
                WitnessText.mention(resumer), action.node().name(), broken.name());
    Message message =
        witness.isUnasked() ? ContractMessages.GUARD_UNASKED : ContractMessages.GUARD_IGNORED;
    message = resumer == null ? placeGuard(message, action) : makeReactive(message, resumer);
    String who = property.exemptsHalts() ? '"' + action.node().name() + '"' : "it";
    String how = witness.isCalled() ? "called" : "left running";
    String run = WitnessText.of(witness, remark);
    Object[] details = {owner(action), broken.written(), who, how, guard, run, !broken.wanted()};
    return message.at(action.node().origin(), details);
  }

  Finding unproved() {
    Occurrence action = property.actions().iterator().next();
    Origin origin = property.exemptsHalts() ? tree.origin() : action.node().origin();
    return placeGuard(ContractMessages.GUARD_UNPROVED, action)
        .at(origin, owner(action), property.guard().written());
  }

  Finding obscured(Occurrence caller) {
    return ContractMessages.GUARD_OBSCURED.at(caller.node().origin(), guard);
  }

  private String owner(Occurrence action) {
    return property.exemptsHalts() ? "The tree" : '"' + action.node().name() + '"';
  }

  /** The nearest node that tests the guard ahead of the action, unless it goes back to the test. */
  private Optional<Occurrence> resumer(Occurrence action) {
    return nearestWithTest(action)
        .filter(node -> node.traits().resume() != Resume.FIRST_CHILD && !node.is(Role.CUSTOM));
  }

  private Optional<Occurrence> nearestWithTest(Occurrence action) {
    List<Occurrence> ahead =
        property.tests().stream().filter(test -> test.number() < action.firstNumber()).toList();
    return action.ancestors().filter(above -> ahead.stream().anyMatch(above::contains)).findFirst();
  }

  private Message makeReactive(Message message, Occurrence node) {
    Traits traits = node.traits();
    boolean isFallback = traits.shape() == Shape.STEPS && !traits.isSequence();
    String reactive =
        traits.shape() == Shape.TEST_AND_BRANCHES
            ? "whileDoElse"
            : isFallback ? "reactiveFallback" : "reactiveSequence";
    return message.withFix(ContractMessages.MAKE_REACTIVE, reactive, traits.word(), guard);
  }

  private Message placeGuard(Message message, Occurrence action) {
    String test = property.guard().wanted() ? guard : "the inverse of " + guard;
    boolean isOfTree = property.exemptsHalts();
    if (action.is(Role.END_ACTION)) {
      return message.withFix(
          isOfTree ? ContractMessages.MOVE_CLEAN_UP : ContractMessages.UNGUARD_CLEAN_UP, test);
    } else if (isLatched(action)) {
      return message.withFix(ContractMessages.UNLATCH);
    } else if (property.tests().isEmpty()) {
      return message.withFix(ContractMessages.ADD_GUARD, guard, test);
    }
    String verb =
        nearestWithTest(action).isEmpty() ? ContractMessages.GUARD_IS_LATE.formatted(guard) : "put";
    String fix = isOfTree ? ContractMessages.TO_THE_TOP : ContractMessages.AHEAD;
    return message.withFix(fix, verb, test, action.node().name());
  }

  /** Whether the action's latch has a test that asks the guard. */
  private boolean isLatched(Occurrence action) {
    for (Occurrence branch = action, above = action.parent();
        above != null;
        branch = above, above = above.parent()) {
      if (above.node().detail() instanceof Detail.Priorities branches
          && branches.isLatch(branch.index())
          && property.tests().stream().anyMatch(above.child(branch.index() - 1)::contains)) {
        return true;
      }
    }
    return false;
  }
}
