package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.CHECKPOINT;
import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Claim;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.TreeModel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The halt-first rule: what each action has to halt just before it starts. */
public final class Takeovers {
  private final Lowering lowering;
  private final ProgramBuilder program;
  private final Exclusions exclusions;
  private final Map<Occurrence, ReactiveState> reactives = new HashMap<>();
  private final IdentityHashMap<BitSet, Stmt> partialHalts = new IdentityHashMap<>();

  Takeovers(TreeModel tree, Lowering lowering) {
    this.lowering = lowering;
    program = lowering.program;
    exclusions = new Exclusions(tree, lowering, this::of);
    for (Claim claim : tree.haltFirst() ? tree.root().claims() : List.<Claim>of()) {
      if (claim.alsoInHalts()) {
        of(claim.reactive()).watch(claim.branch().index());
      }
    }
  }

  public ReactiveState of(Occurrence at) {
    return reactives.computeIfAbsent(at, key -> new ReactiveState(at, lowering));
  }

  /** What comes before an action starts. It gives up if a halt has been requested. */
  public Stmt beforeStart(Occurrence action) {
    List<Claim> claims = lowering.regions.claimsOf(action);
    List<Stmt> code = new ArrayList<>();
    int first = 0;
    for (int next = 1; next <= claims.size(); next++) {
      if (next == claims.size() || !goTogether(claims.get(next - 1), claims.get(next))) {
        Claim claim = claims.get(first);
        Stmt halt =
            Catches.beyond(
                action, claim.reactive(), haltLater(action, claims.subList(first, next)), program);
        code.add(
            claim.alsoInHalts()
                ? of(claim.reactive()).ifEvaluating(claim.branch().index(), halt)
                : halt);
        first = next;
      }
    }
    Stmt takeOver = seq(seq(code), exclusions.beforeStart(action, claims));
    return seq(
        // The halt of the whole tree has an order of its own.
        takeOver.isEmpty() ? NOTHING : CHECKPOINT,
        takeOver,
        // A hook of a halted branch may have asked for that, too.
        CHECKPOINT,
        lowering.tracing.start(action));
  }

  private static boolean goTogether(Claim inner, Claim outer) {
    return !outer.alsoInHalts() && Catches.between(inner.reactive(), outer.reactive()).isEmpty();
  }

  /** The claims of an action in this subtree. The outer ones are a method that others share. */
  private Stmt haltLater(Occurrence from, List<Claim> claims) {
    Claim claim = claims.get(0);
    Region region = Objects.requireNonNull(lowering.regions.of(claim.reactive()));
    Occurrence inRegion = from;
    while (!region.equals(lowering.regions.of(Objects.requireNonNull(inRegion.parent())))) {
      inRegion = inRegion.parent();
    }
    List<Claim> own =
        claims.stream().takeWhile(each -> region.root.contains(each.reactive())).toList();
    boolean isDone = region.entersAlone(inRegion);
    boolean sparesNone =
        own.size() == region.levelsOfRivals(inRegion)
            && own.stream().allMatch(lowering.regions::isComplete);
    Stmt halt =
        isDone
            ? NOTHING
            : sparesNone
                ? region.haltRivals(inRegion)
                : region.ifLaterRuns(claim.branch(), haltClaimed(region, claim));
    List<Claim> outer = claims.subList(isDone || sparesNone ? own.size() : 1, claims.size());
    if (outer.isEmpty()) {
      return halt;
    }
    Stmt rest = haltLater(inRegion, outer);
    return seq(
        halt,
        !rest.isEmpty() && program.hasRoomFor(rest)
            ? shared("takeOver", outer.get(0).reactive(), rest)
            : rest);
  }

  /** Halts the child that runs, if it is one of those that the claim names. */
  private Stmt haltClaimed(Region region, Claim claim) {
    if (lowering.regions.isComplete(claim)) {
      return region.halts.ofCursor();
    }
    return partialHalts.computeIfAbsent(
        claim.halted(),
        halted -> {
          List<Stmt> code = new ArrayList<>();
          Occurrence reactive = claim.reactive();
          for (int first = halted.nextSetBit(1);
              first >= 0;
              first = halted.nextSetBit(halted.nextClearBit(first))) {
            code.add(
                region.haltChildren(
                    reactive.child(first), reactive.child(halted.nextClearBit(first) - 1)));
          }
          return shared("haltClaimedIn", reactive, seq(code));
        });
  }

  private Stmt shared(String verb, Occurrence reactive, Stmt code) {
    return run(
        program
            .change(() -> program.names.method(verb, reactive), TypeName.VOID, code, List.of())
            .invoke());
  }
}
