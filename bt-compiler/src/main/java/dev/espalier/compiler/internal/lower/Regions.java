package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.model.Claim;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Kind.Resume;
import dev.espalier.compiler.internal.model.Kind.Start;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.TreeModel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Divides a tree into regions, each as large as it can be. */
final class Regions {
  /** A longer sequence keeps the number of its step, and resumes by a switch instead of by ifs. */
  private static final int MAX_RUNNING_STEPS = 64;

  private final Lowering lowering;
  private final boolean traced;
  private final Map<Occurrence, Region> byMember = new HashMap<>();
  private final List<Region> all = new ArrayList<>();
  private final Map<Occurrence, List<Claim>> claims = new HashMap<>();

  /** For each set of halted children, the last child that can run and is not in it. */
  private final IdentityHashMap<BitSet, Integer> lastSpared = new IdentityHashMap<>();

  Regions(TreeModel tree, Lowering lowering) {
    this.lowering = lowering;
    traced = tree.target().traced();
    for (Claim claim : tree.haltFirst() ? tree.root().claims() : List.<Claim>of()) {
      claims.computeIfAbsent(claim.action(), key -> new ArrayList<>()).add(claim);
    }
    divide(tree.root());
    all.sort(
        Comparator.comparingInt((Region region) -> region.root.firstNumber())
            .thenComparingInt(region -> -region.root.number()));
    Region main = all.stream().max(Comparator.comparingInt(Region::size)).orElse(null);
    all.forEach(region -> region.declare(region.equals(main)));
  }

  /** The region of which a node is a member. */
  @Nullable Region of(Occurrence at) {
    return byMember.get(at);
  }

  /** The region in which a node is a position without being a member. */
  @Nullable Region around(Occurrence at) {
    Region outer = at.parent() == null ? null : byMember.get(at.parent());
    return outer != null && outer.isOpaque(at) ? outer : null;
  }

  List<Claim> claimsOf(Occurrence action) {
    return claims.getOrDefault(action, List.of());
  }

  /** The cursors on which nothing depends, once all nodes have been lowered. */
  Set<Slot> unused() {
    return all.stream()
        .filter(region -> !region.isNeeded())
        .map(Region::cursor)
        .collect(Collectors.toSet());
  }

  /** Whether a claim halts every later child that can run. */
  boolean isComplete(Claim claim) {
    int spared =
        lastSpared.computeIfAbsent(
            claim.halted(),
            halted ->
                claim.reactive().children().stream()
                    .filter(child -> child.can(RUNNING) && !halted.get(child.index()))
                    .mapToInt(Occurrence::index)
                    .max()
                    .orElse(-1));
    return spared <= claim.branch().index();
  }

  private void divide(Occurrence at) {
    if (passesOn(at) || isAction(at)) {
      Region region = new Region(at, lowering);
      all.add(region);
      add(at, region, Region.Rivals.NONE);
    }
    if (!passesOn(at)) {
      at.children().forEach(this::divide);
    }
  }

  private void add(Occurrence member, Region region, Region.Rivals rivals) {
    byMember.put(member, region);
    int first = region.size() + 1;
    if (isAction(member)) {
      region.addAction(
          member, haltsAll(member, region, rivals, member) ? Region.Rivals.NONE : rivals);
    } else {
      boolean isReactive = member.traits().isReactive();
      List<Occurrence> children = new ArrayList<>(member.children());
      if (isReactive) {
        Collections.reverse(children);
      }
      for (Occurrence child : children) {
        Region.Rivals ofChild = isReactive ? region.with(rivals, first) : rivals;
        if (joins(child, region, ofChild)) {
          add(child, region, ofChild);
        } else {
          Occurrence opener = traced ? null : opener(child);
          region.addOpaque(
              child,
              ofChild,
              opener != null
                  && haltsAll(opener, region, ofChild, child)
                  && haltsNothingOutside(opener, region));
          divide(child);
        }
      }
    }
    region.addMember(member, first, rivals);
  }

  /**
   * An action that owes a clean-up needs the cursor from its start, when a rival may still have it.
   * A traced node tells of its own halt, so each keeps its own cursor.
   */
  private boolean joins(Occurrence child, Region region, Region.Rivals rivals) {
    if (traced || !child.can(RUNNING) || child.is(Role.CUSTOM)) {
      return false;
    }
    return passesOn(child)
        || (isAction(child)
            && (LongCall.mostCleanUps(child) == 0 || haltsAll(child, region, rivals, child)));
  }

  /** Whether an action's handover leaves no rival of the subtree that it is in. */
  private boolean haltsAll(
      Occurrence action, Region region, Region.Rivals rivals, Occurrence subtree) {
    Stream<Claim> inRegion =
        claimsOf(action).stream()
            .filter(
                claim ->
                    region.root.contains(claim.reactive()) && !subtree.contains(claim.reactive()));
    return inRegion.filter(this::isComplete).count() == rivals.levels();
  }

  /**
   * Otherwise its handover could not be made in two parts, between which a hook may request a halt.
   */
  private boolean haltsNothingOutside(Occurrence action, Region region) {
    return claimsOf(action).stream().allMatch(claim -> region.root.contains(claim.reactive()))
        && (!action.node().uses().any()
            || region.root.ancestors().noneMatch(at -> at.traits().isReactive()));
  }

  /** The long action whose start is surely the first thing that an idle subtree does, if any. */
  private static @Nullable Occurrence opener(Occurrence at) {
    if (at.is(Role.ACTION)) {
      return at.can(RUNNING) ? at : null;
    }
    boolean ticksFirstChild =
        at.traits().isPlainChain() || at.traits().start() == Start.ALL_AT_ONCE;
    return ticksFirstChild ? opener(at.child(0)) : null;
  }

  private static boolean isAction(Occurrence at) {
    return at.is(Role.CUSTOM) || (at.node().isLongAction() && at.can(RUNNING));
  }

  /**
   * Whether a node runs just as long as one of its children does, and needs to remember no more
   * than which that is.
   */
  private static boolean passesOn(Occurrence at) {
    Traits traits = at.traits();
    int runners = at.node().childrenThatCan(RUNNING);
    if (runners == 0
        || traits.start() != Start.PROMPT
        || traits.isConcurrent()
        || !at.is(Role.NONE)) {
      return false;
    }
    return switch (traits.shape()) {
      case STEPS -> traits.isReactive() || runners <= MAX_RUNNING_STEPS;
      case BODY -> !(at.node().detail() instanceof Detail.Caught);
      case TEST_AND_BODY, TEST_AND_BRANCHES ->
          traits.resume() == Resume.RUNNING_CHILD
              || !(at.child(0).can(RUNNING) || at.child(0).node().isLongAction());
      case BRANCHES, TESTS_AND_BRANCHES -> true;
      case LEAF, BODY_AND_REMEDY, STEPS_AND_HANDLER, PEERS, LEADER_AND_PEERS -> false;
    };
  }
}
