package dev.espalier.processor.model;

import static dev.espalier.processor.model.Outcome.RUNNING;
import static dev.espalier.processor.model.Outcome.SUCCESS;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * An action's claim to take over a reactive node from the later children, of which some can run.
 *
 * @param branch the child of the reactive node that holds the action
 * @param mayFallThrough whether a later child may get its turn in the tick in which the action
 *     starts; if not, it never matters that the action was tried
 * @param alsoInHalts whether the action can also start while the branch is being halted
 */
public record Claim(
    Occurrence action,
    Occurrence reactive,
    Occurrence branch,
    boolean mayFallThrough,
    boolean alsoInHalts) {

  /** All claims in a tree; those of one action come innermost first. */
  public static List<Claim> all(Occurrence root) {
    List<Occurrence> nodes = root.subtree();
    BitSet laterRuns = new BitSet();
    BitSet testToCome = new BitSet();
    for (Occurrence parent : nodes) {
      noteSiblings(parent, laterRuns, testToCome);
    }
    List<Claim> claims = new ArrayList<>();
    for (Occurrence action : nodes) {
      if (action.kind() == Kind.ACTION || action.kind() == Kind.SLEEP) {
        climb(action, laterRuns, testToCome, claims);
      }
    }
    return claims;
  }

  private static void noteSiblings(Occurrence parent, BitSet laterRuns, BitSet testToCome) {
    boolean runs = false;
    boolean tests =
        parent.kind() == Kind.RANDOM_SEQUENCE && parent.children().stream().anyMatch(Claim::isTest);
    for (int i = parent.children().size() - 1; i >= 0; i--) {
      Occurrence child = parent.child(i);
      laterRuns.set(child.number(), runs);
      testToCome.set(child.number(), tests && parent.kind().isSequence());
      runs |= child.can(RUNNING);
      tests |= isTest(child);
    }
  }

  private static boolean isTest(Occurrence at) {
    return !at.node().holdsAction() && at.kind() != Kind.SUCCEED;
  }

  private static void climb(
      Occurrence action, BitSet laterRuns, BitSet testToCome, List<Claim> claims) {
    boolean sideStep = false;
    boolean inCatch = false;
    boolean surelySucceeds = action.node().outcomes().equals(Set.of(SUCCESS));
    Occurrence branch = action;
    for (Occurrence above = action.parent(); above != null; above = above.parent()) {
      Kind kind = above.kind();
      boolean claiming =
          action.node().isLongAction() || (kind == Kind.REACTIVE_FALLBACK && !sideStep);
      if (kind.isReactive() && claiming && laterRuns.get(branch.number())) {
        claims.add(
            new Claim(
                action,
                above,
                branch,
                !(surelySucceeds && kind == Kind.REACTIVE_FALLBACK),
                inCatch));
      }
      boolean isLast = above.lastChild().equals(branch);
      sideStep |=
          kind == Kind.FORCE_FAILURE || kind == Kind.INVERT || testToCome.get(branch.number());
      inCatch |= branch.isCatchOfHalts();
      surelySucceeds &=
          kind == Kind.FALLBACK
              || kind == Kind.REACTIVE_FALLBACK
              || (isLast && (kind == Kind.SEQUENCE || kind == Kind.REACTIVE_SEQUENCE));
      branch = above;
    }
  }
}
