package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.isSet;
import static dev.espalier.compiler.internal.ir.Statements.put;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** What a reactive node has besides the cursor of its region. */
public final class ReactiveState {
  private final Occurrence at;
  private final Lowering lowering;
  private final Map<Integer, Slot> evaluating = new HashMap<>();
  private final Map<Outcome, Boolean> leavesRunning = new EnumMap<>(Outcome.class);
  private final int lastRunner;
  private int firstToLeaveStale = -1;

  ReactiveState(Occurrence at, Lowering lowering) {
    this.at = at;
    this.lowering = lowering;
    lastRunner =
        at.children().stream()
            .filter(child -> child.can(RUNNING))
            .mapToInt(Occurrence::index)
            .max()
            .orElse(-1);
  }

  /** Has the node note when it ticks a child whose actions can also start during a halt. */
  void watch(int child) {
    evaluating.computeIfAbsent(child, key -> lowering.program.flag(at, "evaluating" + child));
  }

  public Stmt evaluating(int child, boolean now) {
    Slot flag = evaluating.get(child);
    return flag == null ? NOTHING : put(flag, now ? 1 : 0);
  }

  /** The code only if the node is ticking this child, which it has been told to watch. */
  Stmt ifEvaluating(int child, Stmt code) {
    return when(isSet(Objects.requireNonNull(evaluating.get(child))), code);
  }

  /** When the node ends at a child that has finished. */
  public Stmt endAt(int child, NodeLowering site, Outcome outcome) {
    // Where the parent goes on, one ending for all children lets the code be plain nested ifs.
    boolean mayRun =
        parentGoesOn(outcome) ? mayLeaveRunning(outcome) : mayLeaveRunning(child, outcome);
    return mayRun && !leavesHaltToParent(outcome) ? site.interrupt(outcome) : site.exit(outcome);
  }

  private boolean parentGoesOn(Outcome outcome) {
    Occurrence parent = at.parent();
    return parent != null
        && parent.traits().isPlainChain()
        && outcome == parent.traits().onward()
        && !parent.lastChild().equals(at);
  }

  /**
   * A reactive parent that ends too would halt the same position, with nothing in between. And a
   * halt that only moves the cursor can wait until the parent moves it anyway, or ends. A root with
   * several branches leaves the halt to its caller, so that it can pass their results on untested.
   */
  private boolean leavesHaltToParent(Outcome outcome) {
    Occurrence parent = at.parent();
    Region region = lowering.regions.of(at);
    if (region == null || lowering.traced || !outcome.decides()) {
      return false;
    }
    if (parent == null) {
      return at.node().childrenThatCan(RUNNING) > 1;
    }
    return parent.traits().isReactive()
        && !region.root.equals(at)
        && !(parentGoesOn(outcome) && region.needsHalt(at));
  }

  /**
   * Whether the cursor may still be in an earlier child, which has ended, when this one is ticked.
   */
  boolean mayBeStaleAt(int child) {
    if (firstToLeaveStale < 0) {
      firstToLeaveStale =
          at.children().stream()
              .filter(each -> leavesRunning(each, at.traits().onward()))
              .mapToInt(Occurrence::index)
              .findFirst()
              .orElse(Integer.MAX_VALUE);
    }
    return firstToLeaveStale < child;
  }

  /** For the caller of the tree's root: the halt that is left to it. */
  Stmt afterRoot(Outcome outcome) {
    return leavesHaltToParent(outcome) && mayLeaveRunning(outcome)
        ? Objects.requireNonNull(lowering.regions.of(at)).halt(at)
        : NOTHING;
  }

  /** Whether the cursor may still be in the node when that ends at this child. */
  private boolean mayLeaveRunning(int child, Outcome outcome) {
    return child < lastRunner || mayBeStaleAt(child) || leavesRunning(at.child(child), outcome);
  }

  private boolean leavesRunning(Occurrence child, Outcome outcome) {
    ReactiveState inner = child.traits().isReactive() ? lowering.takeovers.of(child) : null;
    return inner != null && inner.leavesHaltToParent(outcome) && inner.mayLeaveRunning(outcome);
  }

  private boolean mayLeaveRunning(Outcome outcome) {
    return leavesRunning.computeIfAbsent(
        outcome,
        key ->
            outcome == at.traits().onward()
                ? mayLeaveRunning(at.lastChild().index(), outcome)
                : at.children().stream()
                    .anyMatch(
                        child -> child.can(outcome) && mayLeaveRunning(child.index(), outcome)));
  }
}
