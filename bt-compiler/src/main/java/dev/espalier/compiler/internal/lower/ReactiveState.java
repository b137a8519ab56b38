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
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What a reactive node has besides the cursor of its region. */
public final class ReactiveState {
  private final Occurrence at;
  private final Lowering lowering;
  private final Map<Integer, Slot> evaluating = new HashMap<>();
  private final Map<Outcome, Boolean> leavesRunning = new EnumMap<>(Outcome.class);
  private final int lastRunner;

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
   * A reactive parent that ends too would halt the same position, with nothing in between. The root
   * leaves it to its caller, so that its own code can pass results on untested.
   */
  private boolean leavesHaltToParent(Outcome outcome) {
    Occurrence parent = at.parent();
    Region region = lowering.regions.of(at);
    if (region == null || lowering.traced || !outcome.decides()) {
      return false;
    }
    return parent == null
        || (parent.traits().isReactive() && !region.root.equals(at) && !parentGoesOn(outcome));
  }

  /** For the caller of the tree's root: the halt that is left to it. */
  Stmt afterRoot(Outcome outcome) {
    return leavesHaltToParent(outcome) && mayLeaveRunning(outcome)
        ? Objects.requireNonNull(lowering.regions.of(at)).halt(at)
        : NOTHING;
  }

  /** Whether something may still run when the node ends at this child. */
  private boolean mayLeaveRunning(int child, Outcome outcome) {
    if (child < lastRunner || !at.child(child).traits().isReactive()) {
      return child < lastRunner;
    }
    ReactiveState inner = lowering.takeovers.of(at.child(child));
    return inner.leavesHaltToParent(outcome) && inner.mayLeaveRunning(outcome);
  }

  private boolean mayLeaveRunning(Outcome outcome) {
    return leavesRunning.computeIfAbsent(
        outcome,
        key -> {
          List<Occurrence> ending =
              outcome == at.traits().onward() ? List.of(at.lastChild()) : at.children();
          return ending.stream()
              .anyMatch(child -> child.can(outcome) && mayLeaveRunning(child.index(), outcome));
        });
  }
}
