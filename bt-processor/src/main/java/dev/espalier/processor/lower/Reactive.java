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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state of a reactive node: whose turn it is, and which actions have been tried.
 *
 * <p>An action has two marks, both set when it starts: <i>tried</i>, and <i>fresh</i>, which lasts
 * until the tick is settled. A tick in which nothing starts and the same child runs costs one test.
 */
final class Reactive {
  private final Occurrence at;
  private final Inventory inventory;
  private final Turn turn;
  private final Map<Occurrence, Integer> marks = new HashMap<>();
  private final List<Slot> tried = new ArrayList<>();
  private final List<Slot> fresh = new ArrayList<>();
  private final Map<Integer, Slot> evaluating = new HashMap<>();
  private @Nullable Slot unsettled;
  private @Nullable Routine settle;

  Reactive(Occurrence at, Inventory inventory) {
    this.at = at;
    this.inventory = inventory;
    turn = new Turn(at, 0, inventory);
  }

  boolean laterCanRun(int child) {
    return turn.laterCanRun(child);
  }

  Stmt ifLaterRuns(int child, Stmt code) {
    return turn.ifLaterRuns(child, code);
  }

  /** Gives an action its marks. All come before any code is asked for. */
  void addMark(Occurrence action) {
    marks.put(action, marks.size());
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

  /** Just before an action in this child starts. */
  Stmt handOver(Occurrence action, int child) {
    Integer mark = marks.get(action);
    if (mark == null) {
      return turn.haltLater(child);
    }
    Slot anyFresh = unsettled();
    int group = mark / Slot.MAX_WIDTH;
    int position = mark % Slot.MAX_WIDTH;
    String name = inventory.names.constant(action, "tried");
    List<Slot.Bits> both = new ArrayList<>();
    both.add(tried.get(group).bit(position, name, true));
    both.add(fresh.get(group).bit(position, inventory.names.constant(action, "fresh"), true));
    if (fresh.size() > 1) {
      both.add(anyFresh.at(1));
    }
    return seq(
        when(is(tried.get(group).bit(position, name, false)), turn.haltLater(child)), put(both));
  }

  /** When a child has returned RUNNING. */
  Stmt runs(int child) {
    int rank = turn.rank(child);
    if (!marks.isEmpty()) {
      return when(
          not(isSettledOn(rank)), turn.haltLater(child), run(settle().invoke(literal(rank))));
    }
    return turn.isWide()
        ? when(not(isSettledOn(rank)), turn.haltLater(child), put(turn.holder().at(rank)))
        : turn.haltLater(child);
  }

  /** When the node ends at a child that has finished. */
  Stmt endAt(int child, Site site, Outcome outcome) {
    boolean hasOwnState = turn.isWide() || !marks.isEmpty();
    return hasOwnState || turn.laterCanRun(child)
        ? site.endWith("Stops", outcome, () -> end(site))
        : site.exit(outcome);
  }

  private Stmt end(Site site) {
    return turn.isWide() ? when(not(isSettledOn(0)), turn.end(site)) : turn.end(site);
  }

  private Expr isSettledOn(int rank) {
    return marks.isEmpty()
        ? is(turn.holder().at(rank))
        : is(turn.holder().at(rank), unsettled().at(0));
  }

  /** A slot that is not zero while any mark is fresh. */
  private Slot unsettled() {
    if (unsettled == null) {
      addGroups(fresh, "fresh");
      addGroups(tried, "tried");
      unsettled =
          fresh.size() == 1
              ? fresh.get(0)
              : inventory.slot(at, "unsettled", 1, Slot.Lifetime.ACTIVATION);
    }
    return unsettled;
  }

  private void addGroups(List<Slot> groups, String role) {
    for (int left = marks.size(); left > 0; left -= Slot.MAX_WIDTH) {
      int max = (int) ((1L << Math.min(left, Slot.MAX_WIDTH)) - 1);
      groups.add(inventory.slot(at, role, max, Slot.Lifetime.ACTIVATION));
    }
  }

  private Routine settle() {
    if (settle == null) {
      Local child = new Local("child", TypeName.INT);
      List<Slot.Bits> stale =
          Stream.concat(Stream.of(unsettled()), fresh.stream())
              .distinct()
              .map(slot -> slot.at(0))
              .toList();
      List<Stmt> keepFresh =
          IntStream.range(0, fresh.size())
              .<Stmt>mapToObj(i -> new Stmt.Store(tried.get(i), ref(fresh.get(i))))
              .toList();
      Stmt body =
          seq(
              when(
                  binary(ref(turn.holder()), "!=", ref(child)),
                  new Stmt.Comment(
                      "Another child runs: only the actions of this tick count as tried."),
                  new Stmt.Store(turn.holder(), ref(child)),
                  seq(keepFresh)),
              put(stale));
      settle =
          inventory.add(
              Routine.of(inventory.names.method("settle", at), TypeName.VOID, body, child));
    }
    return settle;
  }
}
