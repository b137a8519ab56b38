package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.CHECKPOINT;
import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.assign;
import static dev.espalier.compiler.internal.ir.Statements.either;
import static dev.espalier.compiler.internal.ir.Statements.negate;
import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.store;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Constant;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Occurrence;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A part of a tree in which at most one thing runs between ticks, and the cursor that says which.
 * Its <i>members</i> keep no such state of their own. Its <i>positions</i> are what the cursor can
 * point at: a long action that is a member, or an <i>opaque</i> node, such as a parallel, that is
 * not.
 *
 * <p>Positions are numbered so that those of a member are a range: a sequence's from its first
 * child, and a reactive node's from its last. Whatever still runs when a member is ticked then lies
 * in its range or below, and one comparison tells which. Only a branch with nothing to halt may
 * leave the cursor above, until the end of the tick.
 */
public final class Region {
  /**
   * The positions that may still run when a node is ticked: those of later children of the reactive
   * members above it.
   *
   * @param levels how many of those members have such children
   * @param needHalt whether it takes more to halt one of them than to move the cursor
   */
  record Rivals(int levels, boolean needHalt) {
    static final Rivals NONE = new Rivals(0, false);

    boolean exist() {
      return levels > 0;
    }
  }

  /**
   * The positions of a member, or of a member's child. It has none if the last is below the first.
   */
  private record Range(int first, int last, Rivals rivals) {}

  /**
   * @param rivals those that are left once it has started
   */
  private record Position(Occurrence at, boolean isOpaque, Rivals rivals) {}

  static final Local POSITION = new Local("position", TypeName.INT);

  final Occurrence root;
  final RegionHalts halts;
  private final Lowering lowering;
  private final ProgramBuilder program;
  private final List<Position> positions = new ArrayList<>();
  private final Map<Occurrence, Range> ranges = new HashMap<>();
  private final Map<Integer, Constant> values = new HashMap<>();

  /** The numbers of the positions whose halt does more than move the cursor. */
  private final BitSet needHalt = new BitSet();

  private int laterCleanUps;
  private boolean isMain;
  private boolean isAsked;
  private @Nullable Slot cursor;

  /** The opaque position that is being ticked while a rival may have the cursor. */
  private @Nullable Slot trying;

  Region(Occurrence root, Lowering lowering) {
    this.root = root;
    this.lowering = lowering;
    program = lowering.program;
    halts = new RegionHalts(this, lowering);
  }

  /** The number of positions. */
  int size() {
    return positions.size();
  }

  /** These rivals, and the positions so far from this one on. */
  Rivals with(Rivals rivals, int first) {
    return first > size()
        ? rivals
        : new Rivals(rivals.levels + 1, rivals.needHalt || needHalt.length() > first);
  }

  /** Its rivals are those that its handover spares. */
  void addAction(Occurrence action, Rivals rivals) {
    positions.add(new Position(action, false, rivals));
    int cleanUps = LongCall.mostCleanUps(action);
    needHalt.set(size(), cleanUps > 0);
    laterCleanUps += Math.max(0, cleanUps - 1);
  }

  /**
   * A member's child that is no member. It is a position if it can run.
   *
   * @param haltsRivals whether the first thing that it does is to halt them
   */
  void addOpaque(Occurrence at, Rivals rivals, boolean haltsRivals) {
    int first = size() + 1;
    if (at.can(RUNNING)) {
      positions.add(new Position(at, true, haltsRivals ? Rivals.NONE : rivals));
      needHalt.set(size());
    }
    ranges.put(at, new Range(first, size(), rivals));
    halts.addOpaque(at);
  }

  /** Comes after all that lies beneath it. */
  void addMember(Occurrence member, int first, Rivals rivals) {
    ranges.put(member, new Range(first, size(), rivals));
    halts.addMember(member);
  }

  /** Comes when the region is complete. The largest of a tree gets the plainest names. */
  void declare(boolean isLargest) {
    int max = size() + laterCleanUps;
    isMain = isLargest && max > 1;
    String role = max == 1 ? "running" : "cursor";
    Occurrence namesake = max == 1 ? positions.get(0).at : root;
    cursor =
        program.cursor(
            isMain ? program.names.unique(role) : program.names.field(namesake, role),
            root,
            role,
            max,
            max == 1);
    if (positions.stream().anyMatch(position -> position.isOpaque && position.rivals.exist())) {
      trying =
          program.cursor(
              isMain ? program.names.unique("trying") : program.names.field(root, "trying"),
              root,
              "trying",
              max,
              false);
    }
    values.put(0, Constant.IDLE);
    positions.forEach(position -> addValue(position.at, ""));
  }

  /** One more value of the cursor, above those of the positions. */
  int addValue(Occurrence namesake, String role) {
    int value = values.size();
    values.put(value, new Constant(program.names.constant(namesake, role), value, cursor().name()));
    return value;
  }

  Map<Integer, Constant> values() {
    return values;
  }

  Slot cursor() {
    return Objects.requireNonNull(cursor);
  }

  @Nullable Slot trying() {
    return trying;
  }

  /** Whether anything depends on the cursor. */
  boolean isNeeded() {
    return isAsked || !needHalt.isEmpty();
  }

  /** The name of one of the region's own methods. */
  String method(String plainName, String verb) {
    return isMain ? program.names.unique(plainName) : program.names.method(verb + "In", root);
  }

  boolean isOpaque(Occurrence child) {
    Range range = ranges.get(child);
    return range != null
        && range.first == range.last
        && position(child).isOpaque
        && position(child).at.equals(child);
  }

  /** The cursor's number for a position. */
  int number(Occurrence position) {
    return range(position).first;
  }

  /** What stands for a number in the cursor. */
  Expr value(int number) {
    return cursor().isFlag()
        ? literal(number != 0)
        : ref(Objects.requireNonNull(values.get(number)));
  }

  /** Whether nothing else can have the cursor once this position has made its handover. */
  boolean isAlone(Occurrence action) {
    return !position(action).rivals.exist();
  }

  /** How many reactive members above a member, or its child, have later children that can run. */
  int levelsOfRivals(Occurrence at) {
    return range(at).rivals.levels;
  }

  /** Whether a member, or its child, runs. */
  public Expr holds(Occurrence at) {
    isAsked = true;
    return isBetween(range(at).first, range(at).last, size());
  }

  /** Within a member's own code: whether it runs, at this child or at a later one. */
  public Expr hasReached(Occurrence member, int child) {
    isAsked = true;
    int last = range(member).last;
    return isBetween(range(member.child(child)).first, last, mayBeStale(member) ? size() : last);
  }

  /** Whether it takes more to halt a member than to move the cursor. */
  boolean needsHalt(Occurrence member) {
    return !needHalt.get(range(member).first, range(member).last + 1).isEmpty();
  }

  /** Whether the cursor may be above a member's range, in a branch that has ended in this tick. */
  private boolean mayBeStale(Occurrence member) {
    Occurrence parent = member.parent();
    return !member.equals(root)
        && parent != null
        && ((parent.traits().isReactive()
                && lowering.takeovers.of(parent).mayBeStaleAt(member.index()))
            || mayBeStale(parent));
  }

  /** Within a member's own code: halts it, if it runs. */
  Stmt halt(Occurrence member) {
    Range range = range(member);
    return haltOnChange(member, "isHalted", range.first, range.last, range.last);
  }

  /** Within the code of a member that is not reactive: halts any other child that runs. */
  Stmt haltOthers(Occurrence member, Occurrence child) {
    Range all = range(member);
    Range kept = range(child);
    if (kept.last < kept.first) {
      return halt(member);
    } else if (kept.first == all.first) {
      return haltOnChange(child, "isChosen", kept.last + 1, all.last, all.last);
    } else if (kept.last == all.last) {
      return haltOnChange(child, "isChosen", all.first, kept.first - 1, all.last);
    }
    Expr isElsewhere = negate(isBetween(kept.first, kept.last, all.last));
    return when(
        binary(isElsewhere, "&&", isBetween(all.first, all.last, all.last)),
        change(child, "isChosen"),
        halts.ofCursor());
  }

  /** Within a member's child, or an action: halts whichever of its rivals runs. */
  Stmt haltRivals(Occurrence at) {
    return isOpaque(at)
        ? haltBetween(1, number(at) - 1, number(at))
        : haltBetween(1, size(), size());
  }

  /** Halts whichever runs of some children of a reactive member, from the first to the last. */
  Stmt haltChildren(Occurrence first, Occurrence last) {
    return haltBetween(range(last).first, range(first).last, size());
  }

  /** The code, if a later child of a reactive member runs. */
  Stmt ifLaterRuns(Occurrence child, Stmt code) {
    int first = range(Objects.requireNonNull(child.parent())).first;
    return first < range(child).first
        ? when(isBetween(first, range(child).first - 1, size()), code)
        : NOTHING;
  }

  /**
   * Comes before each tick of an opaque position, so that a halt in the middle of it gets there.
   */
  Stmt enter(Occurrence at) {
    Expr own = value(number(at));
    if (!isAlone(at)) {
      return when(negate(isAt(at)), assign(Objects.requireNonNull(trying), own));
    }
    // It makes the handover of its first action, as far as this region goes.
    return range(at).rivals.exist()
        ? when(negate(isAt(at)), lowering.change(at, "takesOver", null), CHECKPOINT, switchTo(at))
        : moveTo(own);
  }

  /** Whether a child of a member has halted its rivals by the time that its own code runs. */
  boolean entersAlone(Occurrence child) {
    return isOpaque(child) && isAlone(child);
  }

  /** For a position that returns RUNNING, and may not have the cursor yet. */
  public Stmt keep(Occurrence at) {
    Position position = position(at);
    if (position.isOpaque && isAlone(at)) {
      return NOTHING;
    } else if (!position.isOpaque && !position.rivals.needHalt) {
      return moveTo(value(number(at)));
    }
    return when(negate(isAt(at)), lowering.change(at, "takesOver", null), switchTo(at));
  }

  private Stmt switchTo(Occurrence at) {
    Stmt body =
        seq(
            haltBetween(1, size(), size()),
            moveTo(ref(POSITION)),
            trying == null ? NOTHING : assign(trying, value(0)));
    Routine switchTo =
        program.change(() -> method("switchTo", "switch"), TypeName.VOID, body, List.of(POSITION));
    return run(switchTo.invoke(value(number(at))));
  }

  /** For a position that has ended. */
  public Stmt leave(Occurrence at) {
    return leave(at, value(number(at)));
  }

  /** The same, where an expression gives the position's value. */
  Stmt leave(Occurrence at, Expr own) {
    Stmt idle = moveTo(value(0));
    if (isAlone(at)) {
      return idle;
    }
    return either(
        binary(ref(cursor()), "==", own),
        idle,
        position(at).isOpaque ? assign(Objects.requireNonNull(trying), value(0)) : NOTHING);
  }

  Stmt moveTo(Expr value) {
    return store(cursor(), value);
  }

  /** Whether the cursor has any of its values but the idle one. */
  Expr isBusy() {
    return cursor().isFlag() ? ref(cursor()) : binary(ref(cursor()), "!=", value(0));
  }

  private Stmt haltBetween(int first, int last, int highest) {
    return last < first ? NOTHING : when(isBetween(first, last, highest), halts.ofCursor());
  }

  private Stmt haltOnChange(Occurrence at, String event, int first, int last, int highest) {
    return last < first
        ? NOTHING
        : when(isBetween(first, last, highest), change(at, event), halts.ofCursor());
  }

  /** A halt that only moves the cursor is cheaper than leaving the steady path for it. */
  private Stmt change(Occurrence at, String event) {
    return !needHalt.isEmpty() ? lowering.change(at, event, null) : NOTHING;
  }

  private Expr isAt(Occurrence position) {
    return isBetween(number(position), number(position), size());
  }

  /**
   * Whether the cursor is in a range that is not empty, where it is known not to exceed the
   * highest.
   */
  private Expr isBetween(int first, int last, int highest) {
    Expr at = ref(cursor());
    if (first == last && !cursor().isFlag()) {
      return binary(at, "==", value(first));
    }
    Expr from = first == 1 ? isBusy() : binary(at, ">=", value(first));
    return last == highest ? from : binary(from, "&&", binary(at, "<=", value(last)));
  }

  private Position position(Occurrence at) {
    return positions.get(number(at) - 1);
  }

  private Range range(Occurrence at) {
    return Objects.requireNonNull(ranges.get(at));
  }
}
