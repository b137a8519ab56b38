package dev.espalier.processor.lower;

import static dev.espalier.processor.ir.Statements.NOTHING;
import static dev.espalier.processor.ir.Statements.block;
import static dev.espalier.processor.ir.Statements.choose;
import static dev.espalier.processor.ir.Statements.is;
import static dev.espalier.processor.ir.Statements.put;
import static dev.espalier.processor.ir.Statements.run;
import static dev.espalier.processor.ir.Statements.seq;
import static dev.espalier.processor.ir.Statements.when;
import static dev.espalier.processor.model.Expr.binary;
import static dev.espalier.processor.model.Expr.literal;
import static dev.espalier.processor.model.Expr.not;
import static dev.espalier.processor.model.Expr.ref;
import static dev.espalier.processor.model.Outcome.RUNNING;

import com.palantir.javapoet.TypeName;
import dev.espalier.processor.ir.Routine;
import dev.espalier.processor.ir.Slot;
import dev.espalier.processor.ir.Stmt;
import dev.espalier.processor.model.Occurrence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which child runs, in a node that lets only one run at a time. A narrow node halts the others by
 * one mask; a wide one remembers the child, so that the cost does not grow with its siblings.
 */
final class Turn {
  private final Occurrence at;
  private final Inventory inventory;
  private final boolean wide;

  /**
   * For each child, how many children up to and including it can run. The holder is such a rank, or
   * 0.
   */
  private final int[] ranks;

  private @Nullable Slot holder;
  private @Nullable Routine haltHolder;

  /** For the children from {@code first} on. */
  Turn(Occurrence at, int first, Inventory inventory) {
    this.at = at;
    this.inventory = inventory;
    ranks = new int[at.children().size()];
    int rank = 0;
    for (int child = first; child < ranks.length; child++) {
      rank += at.child(child).can(RUNNING) ? 1 : 0;
      ranks[child] = rank;
    }
    wide = Lowering.isWide(at) && rank > 0;
  }

  boolean isWide() {
    return wide;
  }

  boolean laterCanRun(int child) {
    return ranks[child] < ranks[ranks.length - 1];
  }

  Slot holder() {
    if (holder == null) {
      holder = inventory.slot(at, "holder", ranks[ranks.length - 1], Slot.Lifetime.ACTIVATION);
    }
    return holder;
  }

  /** The holder's value for a child. */
  int rank(int child) {
    return at.child(child).can(RUNNING) ? ranks[child] : 0;
  }

  /** In a wide node: the code, if a child after this one is running. */
  Stmt ifLaterRuns(int child, Stmt code) {
    return when(binary(ref(holder()), ">", literal(ranks[child])), code);
  }

  Stmt haltLater(int child) {
    if (!laterCanRun(child)) {
      return NOTHING;
    }
    return wide ? ifLaterRuns(child, haltHolder()) : halt(child + 1, ranks.length - 1);
  }

  /** Halts every other child from {@code first} on, before this one is ticked. */
  Stmt giveTo(int child, int first) {
    if (!wide) {
      return seq(child > first ? halt(first, child - 1) : NOTHING, haltLater(child));
    }
    Slot.Bits held = holder().at(rank(child));
    return when(not(is(held)), haltHolder(), put(held));
  }

  /** Ends the node's activation. */
  Stmt end(Site site) {
    return wide ? seq(haltHolder(), site.clearOwn()) : site.lowering.halt(at);
  }

  private Stmt halt(int first, int last) {
    String name = inventory.names.constant(at.child(first), first == last ? "state" : "onward");
    return new Stmt.Halt(name, at.child(first).firstNumber(), at.child(last).number());
  }

  private Stmt haltHolder() {
    if (haltHolder == null) {
      Stmt body =
          block(
              "halted",
              done -> {
                List<Stmt> cases = new ArrayList<>(List.of(done));
                for (int child = 0; child < ranks.length; child++) {
                  if (ranks[child] == cases.size()) {
                    cases.add(seq(halt(child, child), done));
                  }
                }
                return choose(holder(), cases);
              });
      haltHolder =
          inventory.add(Routine.of(inventory.names.method("halt", at), TypeName.VOID, body));
    }
    return run(haltHolder.invoke());
  }
}
