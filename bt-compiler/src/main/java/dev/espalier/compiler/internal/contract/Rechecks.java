package dev.espalier.compiler.internal.contract;

import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.GuardTests;
import dev.espalier.compiler.internal.model.Kind.Results;
import dev.espalier.compiler.internal.model.Kind.Resume;
import dev.espalier.compiler.internal.model.Kind.Start;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Recheck;
import dev.espalier.compiler.internal.model.Recheck.WhileRunning;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.model.Uses;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides which actions ask their guards themselves. The proof shows that the tree has asked a
 * guard in the same tick; this covers what may have happened since, and errs towards asking.
 */
public final class Rechecks {
  private final TreeModel tree;

  /** The subtrees whose tick may run an action, a hook or a script. */
  private final BitSet acts = new BitSet();

  private final BitSet hasActingTest = new BitSet();

  /** For each child, the nearest one before it that acts. */
  private final Map<Occurrence, Occurrence> actingBefore = new HashMap<>();

  /** The children with a later sibling that holds clean-up, and those with an earlier one. */
  private final BitSet cleanUpAfter = new BitSet();

  private final BitSet cleanUpBefore = new BitSet();

  /** A test further back than this is not looked for, which keeps the work linear. */
  private static final int MAX_LOOK_BACK = 32;

  private Rechecks(TreeModel tree) {
    this.tree = tree;
  }

  /** The tree with its rechecks. */
  public static TreeModel addTo(TreeModel tree) {
    List<Occurrence> nodes = tree.root().subtree();
    if (tree.contract().guards().isEmpty()
        && nodes.stream()
            .flatMap(at -> at.node().leaf().stream())
            .allMatch(leaf -> leaf.contract().guards().isEmpty())) {
      return tree;
    }
    Rechecks rechecks = new Rechecks(tree);
    nodes.forEach(rechecks::survey);
    return tree.rewrite(
        at -> leaf -> at.node().callsAction() ? leaf.withRechecks(rechecks.of(at, leaf)) : leaf);
  }

  private void survey(Occurrence parent) {
    TreeNode node = parent.node();
    Occurrence acting = null;
    boolean cleanUp = false;
    for (Occurrence child : parent.children()) {
      if (acting != null) {
        actingBefore.put(child, acting);
      }
      acting = acts.get(child.number()) ? child : acting;
      cleanUpBefore.set(child.number(), cleanUp);
      cleanUp |= child.node().holdsCleanUp();
    }
    cleanUp = false;
    for (int i = parent.children().size() - 1; i >= 0; i--) {
      cleanUpAfter.set(parent.child(i).number(), cleanUp);
      cleanUp |= parent.child(i).node().holdsCleanUp();
    }
    acts.set(
        parent.number(),
        acting != null || node.acts() || node.detail() instanceof Detail.Effects || stores(node));
    for (int test = 0;
        node.detail() instanceof Detail.Priorities all && all.isTest(test);
        test += 2) {
      if (acts.get(parent.child(test).number())) {
        hasActingTest.set(parent.number());
      }
    }
  }

  /** Whether a test assigns, or has an output port. */
  private static boolean stores(TreeNode node) {
    Leaf leaf = node.leaf().orElse(null);
    List<Leaf.Port> ports = leaf == null || leaf.ports() == null ? List.of() : leaf.ports();
    return ports.stream().anyMatch(Leaf.Port::isKey)
        || (leaf != null && leaf.code().contains(Expr::writes));
  }

  private List<Recheck> of(Occurrence at, Leaf action) {
    if (at.is(Role.END_ACTION)) {
      // Its child has run. A tree's guard must not keep the clean-up from following.
      return action.contract().guards().stream()
          .map(guard -> new Recheck(guard, true, WhileRunning.NEVER))
          .toList();
    }
    List<Contract.Guard> guards = new ArrayList<>(action.contract().guards());
    if (tree.contract().covers(at.node())) {
      tree.contract().guards().stream()
          .filter(
              guard ->
                  action.contract().guards().stream().noneMatch(own -> asksTheSame(own, guard)))
          .forEach(guards::add);
    }
    List<Recheck> rechecks = new ArrayList<>();
    for (Contract.Guard guard : guards) {
      boolean moves = guard.owner() == Contract.Owner.MOVING_RECEIVER;
      // Each reading of such a receiver may give another object.
      boolean isComputed = moves && action.operands().get(0).value().mayHaveEffects();
      boolean atStart = isComputed || takesOver(at) || mayBeOutdated(at, guard, true);
      boolean asksAgain = moves && at.node().isLongAction();
      boolean always = asksAgain && (isComputed || mayBeOutdated(at, guard, false));
      WhileRunning whileRunning =
          always ? WhileRunning.ALWAYS : asksAgain ? WhileRunning.IF_MOVED : WhileRunning.NEVER;
      if (atStart || whileRunning != WhileRunning.NEVER) {
        rechecks.add(new Recheck(guard, atStart, whileRunning));
      }
    }
    return List.copyOf(rechecks);
  }

  private static boolean asksTheSame(Contract.Guard one, Contract.Guard other) {
    return one.wanted() == other.wanted()
        && one.owner() != Contract.Owner.MOVING_RECEIVER
        && one.call().equals(other.call());
  }

  /** Whether the start may come after the hooks of a branch that the action has halted. */
  private boolean takesOver(Occurrence action) {
    for (Occurrence branch = action, above = action.parent();
        above != null && tree.haltFirst() && !action.node().uses().equals(Uses.NOTHING);
        branch = above, above = above.parent()) {
      if (above.traits().isReactive() && cleanUpAfter.get(branch.number())) {
        return true;
      }
    }
    return false;
  }

  /** Whether anything may act between the last test of the guard and a start, or a later call. */
  private boolean mayBeOutdated(Occurrence action, Contract.Guard guard, boolean starting) {
    // Whether the call can only come in the tick in which the branch is entered.
    boolean isPrompt = starting;
    for (Occurrence branch = action, above = action.parent();
        above != null;
        branch = above, above = above.parent()) {
      Traits traits = above.traits();
      boolean resumes = traits.resume() == Resume.RUNNING_CHILD;
      boolean switchesCleanUp =
          starting && (cleanUpBefore.get(branch.number()) || cleanUpAfter.get(branch.number()));
      if (traits.start() == Start.REPEATED || traits.resume() == Resume.ALL_CHILDREN) {
        return true;
      }
      switch (traits.shape()) {
        case BODY -> isPrompt &= traits.start() == Start.PROMPT;
        case BRANCHES -> {
          if (switchesCleanUp && !resumes) {
            return true;
          }
          isPrompt = false;
        }
        case TESTS_AND_BRANCHES -> {
          if (switchesCleanUp || hasActingTest.get(above.number())) {
            return true;
          }
          boolean isLatched =
              !isPrompt && above.node().detail(Detail.Priorities.class).isLatch(branch.index());
          int lastTest = (branch.index() - 1) & ~1;
          for (int test = isLatched ? lastTest - 2 : lastTest;
              test >= Math.max(0, lastTest - MAX_LOOK_BACK);
              test -= 2) {
            if (asks(above.child(test), guard)) {
              return false;
            }
          }
          isPrompt = false;
        }
        case TEST_AND_BRANCHES, TEST_AND_BODY -> {
          Occurrence test = above.child(0);
          if ((switchesCleanUp && !resumes) || (branch.index() > 0 && acts.get(test.number()))) {
            return true;
          } else if ((isPrompt || !resumes) && asks(test, guard)) {
            return false;
          }
          isPrompt &= resumes && !test.can(RUNNING);
        }
        case STEPS, PEERS, LEADER_AND_PEERS -> {
          if (!traits.isPlainChain() && !traits.isConcurrent()) {
            return true;
          }
          Occurrence acting = actingBefore.get(branch);
          int first =
              Math.max(acting == null ? 0 : acting.index() + 1, branch.index() - MAX_LOOK_BACK);

          for (int earlier = branch.index() - 1; earlier >= first; earlier--) {
            isPrompt &= resumes && !above.child(earlier).can(RUNNING);
            if ((isPrompt || traits.isReactive()) && asks(above.child(earlier), guard)) {
              return false;
            }
          }
          if (acting != null) {
            return true;
          }
          isPrompt &= resumes && first == 0;
        }
        default -> {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether every tick of a node asks the guard. */
  private static boolean asks(Occurrence test, Contract.Guard guard) {
    if (test.traits().results() == Results.INVERTED
        || test.traits().results() == Results.ONLY_SUCCESS) {
      return asks(test.child(0), guard);
    }
    if (!test.is(Role.CONDITION)) {
      return false;
    }
    Expr first = GuardTests.parse(test.node().detail(Leaf.class).code(), guard);
    while (first instanceof Expr.Prefix || first instanceof Expr.Binary) {
      first = first instanceof Expr.Prefix not ? not.operand() : ((Expr.Binary) first).left();
    }
    return first.equals(GuardTests.GUARD);
  }
}
