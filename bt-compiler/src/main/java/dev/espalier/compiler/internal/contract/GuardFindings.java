package dev.espalier.compiler.internal.contract;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits.Resume;
import dev.espalier.compiler.internal.model.Traits.Shape;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.witness.Property;
import dev.espalier.compiler.internal.witness.Witness;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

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
            : property.actions().stream()
                .map(at -> at.node().name())
                .distinct()
                .collect(Collectors.joining(", "));
    return property.guard().written() + " for " + who;
  }

  Finding broken(Witness witness) {
    Occurrence action = witness.action();
    boolean isUnasked =
        witness.breach() == Witness.Breach.CALLED_UNASKED
            || witness.breach() == Witness.Breach.LEFT_UNASKED;
    boolean isCalled =
        witness.breach() == Witness.Breach.CALLED_UNASKED
            || witness.breach() == Witness.Breach.CALLED_AGAINST;
    String what =
        promise(action)
            + ", but "
            + (property.exemptsHalts() ? '"' + action.node().name() + '"' : "it")
            + (isCalled ? " can be called" : " can be left running")
            + (isUnasked
                ? " in a tick that has not asked " + guard
                : " after " + guard + " was " + !property.guard().wanted())
            + ".";
    Optional<Occurrence> resumer =
        resumer(action).filter(node -> isUnasked && witness.steps().size() > 1);
    String remark =
        resumer
            .map(
                node ->
                    WitnessText.mention(node)
                        + " resumes at "
                        + action.node().name()
                        + " without asking "
                        + property.guard().name())
            .orElse(null);
    return Problem.GUARD_BROKEN.at(
        action.node().origin(),
        what + WitnessText.of(witness, remark),
        resumer.map(this::makeReactive).orElseGet(() -> placeGuard(action)));
  }

  Finding unproved() {
    Occurrence action = property.actions().iterator().next();
    Origin origin = property.exemptsHalts() ? tree.origin() : action.node().origin();
    return Problem.GUARD_BROKEN.at(
        origin,
        promise(action)
            + ", which does not follow from the shape of the tree. No short run breaks it.",
        placeGuard(action));
  }

  Finding obscured(Occurrence caller) {
    return Problem.GUARD_BROKEN.at(
        caller.node().origin(),
        guard + " is a guard, and this code calls it without the tree seeing its result.",
        "call it only as a condition: alone, negated, or joined with && and ||.");
  }

  private String promise(Occurrence action) {
    return (property.exemptsHalts() ? "The tree" : '"' + action.node().name() + '"')
        + " has "
        + property.guard().written();
  }

  /**
   * The nearest node that has a test of the guard ahead of the action, if it does not go back to
   * that test.
   */
  private Optional<Occurrence> resumer(Occurrence action) {
    return nearestWithTest(action, true)
        .filter(node -> node.traits().resume() != Resume.FIRST_CHILD && !node.is(Role.CUSTOM));
  }

  private Optional<Occurrence> nearestWithTest(Occurrence action, boolean ahead) {
    for (Occurrence above = action.parent(); above != null; above = above.parent()) {
      Occurrence node = above;
      if (property.tests().stream()
          .anyMatch(test -> node.contains(test) && test.number() < action.firstNumber() == ahead)) {
        return Optional.of(node);
      }
    }
    return Optional.empty();
  }

  private String makeReactive(Occurrence node) {
    String reactive =
        node.traits().shape() == Shape.TEST_AND_BRANCHES
            ? "whileDoElse"
            : node.traits().shape() == Shape.STEPS && !node.traits().isSequence()
                ? "reactiveFallback"
                : "reactiveSequence";
    return "use "
        + reactive
        + " in place of that "
        + node.traits().word()
        + ", so that "
        + guard
        + " is asked on every tick.";
  }

  private String placeGuard(Occurrence action) {
    String test = property.guard().wanted() ? guard : "the inverse of " + guard;
    if (action.is(Role.END_ACTION)) {
      return property.exemptsHalts()
          ? "move this onEnd below " + test + "; only clean-up that a halt runs is exempt."
          : "a halt calls onEnd without asking anything, so use an action that has no guard.";
    } else if (isLatched(action)) {
      return "a latch carries on without asking its test: write .when(..) in its place.";
    } else if (property.tests().isEmpty()) {
      return "the tree never asks "
          + guard
          + ": put "
          + test
          + " ahead of the action in a reactiveSequence.";
    }
    String where =
        nearestWithTest(action, true).isEmpty()
            ? guard + " comes only after this action: move "
            : "put ";
    return where
        + test
        + (property.exemptsHalts()
            ? " to the top, as the first child of a reactiveSequence around the tree; or exempt an action that must run without it, with except = \""
                + action.node().name()
                + "\"."
            : " ahead of the action in a reactiveSequence.");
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
