package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.block;
import static dev.espalier.compiler.internal.ir.Statements.choose;
import static dev.espalier.compiler.internal.ir.Statements.is;
import static dev.espalier.compiler.internal.ir.Statements.put;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.not;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Occurrence;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which child runs, in a node that lets only one run at a time. A narrow node halts the others by
 * one mask; a wide one remembers the child, so that the cost does not grow with its siblings.
 */
public final class RunningChild {
  private record Range(int first, int last) {}

  private final Occurrence at;
  private final ProgramBuilder program;
  private final Halts halts;
  private final int first;
  private final boolean wide;

  /** For each child, how many up to and including it can run. The holder is such a rank, or 0. */
  private final int[] ranks;

  private @Nullable Slot holder;
  private @Nullable Stmt haltHolder;

  /** For the children from {@code first} on. */
  public RunningChild(Occurrence at, int first, ProgramBuilder program, Halts halts) {
    this(at, first, Halts.isWide(at), program, halts);
  }

  /** A narrow node may ask to be treated as wide, to know which child runs. */
  public RunningChild(
      Occurrence at, int first, boolean isWide, ProgramBuilder program, Halts halts) {
    this.at = at;
    this.first = first;
    this.program = program;
    this.halts = halts;
    ranks = new int[at.children().size()];
    int rank = 0;
    for (int child = first; child < ranks.length; child++) {
      rank += at.child(child).can(RUNNING) ? 1 : 0;
      ranks[child] = rank;
    }
    wide = isWide && rank > 0;
  }

  boolean isWide() {
    return wide;
  }

  /** How many children can run. */
  int runners() {
    return ranks[ranks.length - 1];
  }

  boolean laterCanRun(int child) {
    return ranks[child] < runners();
  }

  /** A node that asks for this keeps it up to date. */
  public Slot holder() {
    if (holder == null) {
      holder = program.slot(at, "holder", runners(), Lifetime.ACTIVATION);
      halts.shortCut(at, () -> seq(first == 0 ? NOTHING : halts.inPart(at.child(0)), haltHolder()));
    }
    return holder;
  }

  /** The holder's value for a child. */
  public int rank(int child) {
    return at.child(child).can(RUNNING) ? ranks[child] : 0;
  }

  /** What the holder exceeds if a child after this one is running. */
  int reach(int child) {
    return ranks[child];
  }

  /** In a wide node: the code, if the child that runs is beyond this reach. */
  Stmt ifRunsBeyond(Expr reach, Stmt code) {
    return when(binary(ref(holder()), ">", reach), code);
  }

  /** In a wide node: halts the child that runs, if it is beyond this reach and among these. */
  Stmt haltBeyond(Expr reach, BitSet children) {
    List<Range> ranges = ranges(1, children);
    Range first = ranges.get(0);
    if (ranks[first.first] <= ranks[0] + 1 && ranks[first.last] == runners()) {
      return ifRunsBeyond(reach, haltHolder());
    }
    Expr rank = ref(holder());
    List<Stmt> code = new ArrayList<>();
    for (Range range : ranges) {
      Expr from = binary(rank, ">=", literal(ranks[range.first]));
      code.add(
          when(binary(from, "&&", binary(rank, "<=", literal(ranks[range.last]))), haltHolder()));
    }
    return ifRunsBeyond(reach, seq(code));
  }

  /** In a narrow node: halts those after the child that are among these. */
  Stmt haltLater(int child, BitSet children) {
    return seq(
        ranges(child + 1, children).stream()
            .map(range -> halts.sweep(at.child(range.first), at.child(range.last)))
            .toList());
  }

  Stmt haltLater(int child) {
    if (!laterCanRun(child)) {
      return NOTHING;
    }
    return wide
        ? ifRunsBeyond(literal(reach(child)), haltHolder())
        : halts.sweep(at.child(child + 1), at.lastChild());
  }

  /** Halts every other child, before this one is ticked. */
  public Stmt giveTo(int child) {
    if (!wide) {
      return seq(
          child > first ? halts.sweep(at.child(first), at.child(child - 1)) : NOTHING,
          haltLater(child));
    }
    Slot.Bits held = holder().at(rank(child));
    return when(not(is(held)), haltHolder(), put(held));
  }

  /** These children from a position on, in ranges in which no other child can run. */
  private List<Range> ranges(int from, BitSet children) {
    List<Range> ranges = new ArrayList<>();
    for (int child = children.nextSetBit(from);
        child >= 0;
        child = children.nextSetBit(child + 1)) {
      int last = ranges.size() - 1;
      if (last >= 0 && ranks[ranges.get(last).last] == ranks[child] - 1) {
        ranges.set(last, new Range(ranges.get(last).first, child));
      } else {
        ranges.add(new Range(child, child));
      }
    }
    return ranges;
  }

  private Stmt haltHolder() {
    if (haltHolder == null) {
      haltHolder = halts.part(at, "runningChild", () -> block("childHalted", this::haltHolder));
    }
    return haltHolder;
  }

  private Stmt haltHolder(Stmt done) {
    List<Stmt> cases = new ArrayList<>(List.of(done));
    for (int child = 0; child < ranks.length; child++) {
      if (ranks[child] == cases.size()) {
        cases.add(seq(halts.inPart(at.child(child)), done));
      }
    }
    return choose(holder(), cases);
  }
}
