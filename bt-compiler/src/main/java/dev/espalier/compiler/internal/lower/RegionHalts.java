package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.assign;
import static dev.espalier.compiler.internal.ir.Statements.block;
import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.lower.Region.POSITION;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.call;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Occurrence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the halt of a region: a switch on its cursor. */
final class RegionHalts {
  /** A halt with no more cases than this is written as ifs. */
  private static final int MAX_IFS = 2;

  private final Region region;
  private final Lowering lowering;
  private final List<Occurrence> members = new ArrayList<>();
  private final List<Occurrence> opaque = new ArrayList<>();
  private final Map<Integer, Stmt> cleanUps = new HashMap<>();
  private @Nullable Stmt ofCursor;
  private @Nullable String ofPosition;

  RegionHalts(Region region, Lowering lowering) {
    this.region = region;
    this.lowering = lowering;
  }

  void addMember(Occurrence member) {
    members.add(member);
  }

  void addOpaque(Occurrence child) {
    opaque.add(child);
  }

  /** Says what a halt owes to an action while the cursor has this value. */
  void owe(int value, Stmt code) {
    cleanUps.put(value, code);
  }

  /** Halts what the cursor points at. */
  Stmt ofCursor() {
    if (ofCursor == null) {
      ofCursor =
          lowering.program.later(
              region.method("haltRunning", "halt"), Routine.Use.HALT, this::writeOfCursor);
    }
    return ofCursor;
  }

  /**
   * Halts the region, even if a throw or a request has cut its tick short. What was being ticked
   * then comes earlier in the tree than what the cursor points at.
   */
  Stmt inAnyState() {
    List<Stmt> code = new ArrayList<>();
    opaque.stream()
        .filter(child -> !child.can(RUNNING))
        .forEach(child -> code.add(lowering.halts.inPlace(child)));
    Slot trying = region.trying();
    if (trying != null) {
      code.add(
          when(
              binary(ref(trying), "!=", region.value(0)),
              ofPosition(trying),
              assign(trying, region.value(0))));
    }
    code.add(when(region.isBusy(), ofCursor()));
    members.forEach(member -> code.add(lowering.halts.own(member)));
    return seq(code);
  }

  /** The cursor stays on an opaque position until that is halted, in case a clean-up throws. */
  private Stmt writeOfCursor() {
    Slot cursor = region.cursor();
    Stmt idle = region.moveTo(region.value(0));
    if (cursor.isFlag()) {
      return cleanUps.containsKey(1)
          ? cleanUps.get(1)
          : seq(cases().getOrDefault(1, NOTHING), idle);
    }
    return seq(region.trying() == null ? choice(ref(cursor)) : ofPosition(cursor), idle);
  }

  private Stmt ofPosition(Slot slot) {
    if (ofPosition == null) {
      ofPosition = region.method("haltAt", "haltAt");
      lowering.program.later(ofPosition, Routine.Use.HALT, () -> choice(ref(POSITION)), POSITION);
    }
    return run(call(null, ofPosition, ref(slot)));
  }

  private Map<Integer, Stmt> cases() {
    Map<Integer, Stmt> cases = new TreeMap<>(cleanUps);
    opaque.stream()
        .filter(child -> child.can(RUNNING))
        .forEach(child -> cases.put(region.number(child), lowering.halts.inPlace(child)));
    return cases;
  }

  private Stmt choice(Expr subject) {
    Map<Integer, Stmt> cases = cases();
    if (cases.size() <= MAX_IFS) {
      return seq(
          cases.entrySet().stream()
              .map(
                  each -> when(binary(subject, "==", region.value(each.getKey())), each.getValue()))
              .toList());
    }
    // One more than there are values, to be the default.
    IntStream values = IntStream.rangeClosed(0, region.values().size());
    return block(
        "halted",
        done ->
            new Stmt.Switch(
                subject,
                0,
                values.mapToObj(value -> seq(cases.getOrDefault(value, NOTHING), done)).toList(),
                region.values()));
  }
}
