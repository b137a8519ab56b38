package dev.espalier.processor.lower;

import static dev.espalier.processor.ir.Statements.NOTHING;
import static dev.espalier.processor.ir.Statements.is;
import static dev.espalier.processor.ir.Statements.isSet;
import static dev.espalier.processor.ir.Statements.put;
import static dev.espalier.processor.ir.Statements.run;
import static dev.espalier.processor.ir.Statements.seq;
import static dev.espalier.processor.ir.Statements.when;
import static dev.espalier.processor.model.Expr.binary;
import static dev.espalier.processor.model.Expr.literal;
import static dev.espalier.processor.model.Expr.not;
import static dev.espalier.processor.model.Expr.ref;
import static dev.espalier.processor.model.Outcome.RUNNING;
import static dev.espalier.processor.model.Outcome.SKIPPED;

import com.palantir.javapoet.TypeName;
import dev.espalier.processor.ir.Local;
import dev.espalier.processor.ir.Routine;
import dev.espalier.processor.ir.Slot;
import dev.espalier.processor.ir.Stmt;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Occurrence;
import dev.espalier.processor.model.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The state of a reactive node: whose turn it is, and which actions have been tried. A tick in
 * which nothing starts and the same child runs costs one test.
 */
final class Reactive {
  /** The first and the last of the marks that a node looks at. */
  private record Span(int first, int last) {}

  private final Occurrence at;
  private final Inventory inventory;
  private final Halts halts;

  /** The parent, if this is a guarded branch of a wide node, whose holder then tells if it runs. */
  private final @Nullable Reactive lender;

  private final Turn turn;
  private final Map<Marks, Span> marked = new LinkedHashMap<>();
  private final Map<Integer, Slot> evaluating = new HashMap<>();
  private @Nullable Marks owned;
  private @Nullable Routine settle;

  /** The parent is given if that is reactive too. */
  Reactive(Occurrence at, @Nullable Reactive parent, Inventory inventory, Halts halts) {
    this.at = at;

    this.inventory = inventory;
    this.halts = halts;
    turn = new Turn(at, 0, inventory, halts);
    lender = turn.isWide() && isGuardedBranch(at, turn) ? parent : null;
  }

  Turn turn() {
    return turn;
  }

  /** The marks that this node owns. Like all that shapes the node, it comes before any code. */
  Marks marks() {
    if (owned == null) {
      owned = new Marks(at, inventory);
    }
    return owned;
  }

  /** Has the node look after a mark, which comes after those that it has. */
  void mind(Marks marks, int mark) {
    marked.merge(marks, new Span(mark, mark), (span, next) -> new Span(span.first(), mark));
  }

  /** Has the node note when it ticks a child whose actions can also start during a halt. */
  void watch(int child) {
    evaluating.computeIfAbsent(
        child, key -> inventory.slot(at, "evaluating", 1, Slot.Lifetime.ACTIVATION));
  }

  Stmt evaluating(int child, boolean now) {
    Slot flag = evaluating.get(child);
    return flag == null ? NOTHING : put(flag.at(now ? 1 : 0));
  }

  /** The code only if the node is ticking this child, which it has been told to watch. */
  Stmt ifEvaluating(int child, Stmt code) {
    return when(isSet(Objects.requireNonNull(evaluating.get(child))), code);
  }

  /** When a child has returned RUNNING. */
  Stmt runs(int child) {
    if (!hasHolder()) {
      return turn.haltLater(child);
    }
    int rank = turn.rank(child);
    Expr changed = not(isSettledOn(rank));
    if (!hasMarks()) {
      return when(changed, turn.haltLater(child), put(turn.holder().at(rank)));
    }
    return when(
        changed,
        turn.isWide() ? NOTHING : turn.haltLater(child),
        run(settle().invoke(literal(rank))));
  }

  /** When the node ends at a child that has finished. */
  Stmt endAt(int child, Site site, Outcome outcome) {
    return hasHolder() || turn.laterCanRun(child)
        ? site.endWith("Stops", outcome, this::end)
        : site.exit(outcome);
  }

  private Stmt end() {
    Stmt halt = halts.of(at);
    return turn.isWide() ? when(hasHolder() ? not(isSettledOn(0)) : mayBeRunning(), halt) : halt;
  }

  private boolean hasMarks() {
    return owned != null || !marked.isEmpty();
  }

  private boolean hasHolder() {
    return hasMarks() || (turn.isWide() && lender == null);
  }

  /** One child runs, behind tests: nothing takes over, and nothing else has to be remembered. */
  private static boolean isGuardedBranch(Occurrence at, Turn turn) {
    return at.can(RUNNING)
        && turn.runners() == 1
        && at.children().stream()
            .takeWhile(child -> !child.can(RUNNING))
            .noneMatch(child -> child.node().holdsAction())
        && !at.can(SKIPPED);
  }

  private Expr mayBeRunning() {
    Reactive above = Objects.requireNonNull(lender);
    return above.hasHolder()
        ? is(above.turn.holder().at(above.turn.rank(at.index())))
        : above.mayBeRunning();
  }

  private Expr isSettledOn(int rank) {
    Slot.Bits held = turn.holder().at(rank);
    return owned == null ? is(held) : is(held, owned.unsettled().at(0));
  }

  private Routine settle() {
    if (settle == null) {
      Local child = new Local("child", TypeName.INT);
      List<Stmt> keepFresh = new ArrayList<>();
      marked.forEach((marks, span) -> keepFresh.add(marks.keepFresh(span.first(), span.last())));
      Stmt body =
          seq(
              when(
                  binary(ref(turn.holder()), "!=", ref(child)),
                  turn.isWide() ? turn.haltBeyond(ref(child)) : NOTHING,
                  new Stmt.Comment(
                      "Another child runs: only the actions of this tick count as tried."),
                  new Stmt.Store(turn.holder(), ref(child)),
                  seq(keepFresh)),
              owned == null ? NOTHING : owned.settle());
      settle =
          inventory.add(
              Routine.of(inventory.names.method("settle", at), TypeName.VOID, body, child));
    }
    return settle;
  }
}
