package dev.espalier.compiler.internal.model;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies the rule of docs/nodes.md for which action claims which reactive node. */
public final class Claims {
  private final Map<Occurrence, List<Resource>> resources;

  /** The subtrees with an action that does not say what it uses. */
  private final BitSet undeclared = new BitSet();

  private final BitSet testToCome = new BitSet();

  /** For a child that lets its sequence or fallback move on: the one result that this then has. */
  private final Map<Occurrence, Outcome> sureEnding = new HashMap<>();

  private final Map<List<Object>, BitSet> halted = new HashMap<>();
  private final List<Claim> claims = new ArrayList<>();

  private Claims(Occurrence root) {
    resources = Resource.byUser(Resource.contested(root));
  }

  /** All claims in a tree; those of one action come together, innermost first. */
  public static List<Claim> in(Occurrence root) {
    if (!root.node().holdsCleanUp()) {
      return List.of();
    }
    Claims all = new Claims(root);
    List<Occurrence> nodes = root.subtree();
    nodes.forEach(all::survey);
    for (Occurrence at : nodes) {
      if (at.kind() == Kind.SLEEP) {
        all.climb(at, Uses.UNDECLARED);
      } else if (at.kind() == Kind.ACTION && !at.node().uses().equals(Uses.NOTHING)) {
        all.climb(at, at.node().uses());
      }
    }
    return all.claims;
  }

  private void survey(Occurrence parent) {
    Kind kind = parent.kind();
    boolean isUndeclared = parent.node().uses().others() != Uses.Others.NONE;
    boolean tests =
        kind == Kind.RANDOM_SEQUENCE && parent.children().stream().anyMatch(Claims::isTest);
    Outcome ending = isPlainChain(kind) ? kind.onward() : null;
    for (int i = parent.children().size() - 1; i >= 0; i--) {
      Occurrence child = parent.child(i);
      isUndeclared |= undeclared.get(child.number());
      testToCome.set(child.number(), tests && kind.isSequence());
      tests |= isTest(child);
      if (ending != null) {
        sureEnding.put(child, ending);
      }
      Outcome only = isPlainChain(kind) ? onlyResult(child.node()) : null;
      ending = only == kind.onward() ? ending : only;
    }
    undeclared.set(parent.number(), isUndeclared);
  }

  /** A waitUntil cannot fail, so it never hands the turn back. */
  private static boolean isTest(Occurrence at) {
    return !at.node().holdsAction() && at.kind() != Kind.SUCCEED && at.kind() != Kind.WAIT_UNTIL;
  }

  private static boolean isPlainChain(Kind kind) {
    return kind == Kind.SEQUENCE || kind == Kind.FALLBACK || kind.isReactive();
  }

  private static @Nullable Outcome onlyResult(TreeNode node) {
    return switch (node.kind()) {
      case SUCCEED -> SUCCESS;
      case FAIL -> FAILURE;
      case ACTION -> node.detail(Leaf.class).result() == Leaf.Result.NOTHING ? SUCCESS : null;
      case FORCE_SUCCESS, FORCE_FAILURE -> {
        TreeNode child = node.children().get(0);
        boolean endsInCall =
            child.kind() == Kind.CONDITION
                || (child.kind() == Kind.ACTION && !child.isLongAction());
        yield !endsInCall ? null : node.kind() == Kind.FORCE_SUCCESS ? SUCCESS : FAILURE;
      }
      default -> null;
    };
  }

  private void climb(Occurrence action, Uses uses) {
    boolean isSideStep = false;
    boolean inCatch = false;
    Outcome afterSuccess = SUCCESS;
    for (Occurrence branch = action, above = action.parent();
        above != null;
        branch = above, above = above.parent()) {
      Kind kind = above.kind();
      if (kind.isReactive()
          && (action.node().isLongAction()
              || afterSuccess == kind.onward().inverted()
              || (kind == Kind.REACTIVE_FALLBACK && !isSideStep))) {
        BitSet children = haltedBy(action, uses, above);
        if (children.nextSetBit(branch.index() + 1) >= 0) {
          claims.add(new Claim(action, above, branch, children, inCatch));
        }
      }
      isSideStep |=
          kind == Kind.FORCE_FAILURE || kind == Kind.INVERT || testToCome.get(branch.number());
      inCatch |= branch.isCatchOfHalts();
      afterSuccess = afterSuccess == null ? null : passedOn(afterSuccess, branch, kind);
    }
  }

  /** The result that a parent surely has after this one of its child, if the rule knows of one. */
  private @Nullable Outcome passedOn(Outcome result, Occurrence child, Kind parent) {
    if (isPlainChain(parent)) {
      return result == parent.onward() ? sureEnding.get(child) : result;
    }
    return switch (parent) {
      case INVERT, FORCE_SUCCESS, FORCE_FAILURE, PRIORITIES, FAIL_ON -> parent.map(result);
      default -> null;
    };
  }

  private BitSet haltedBy(Occurrence action, Uses uses, Occurrence reactive) {
    boolean movesAnything = uses.others() != Uses.Others.NONE;
    List<Resource> own = movesAnything ? List.of() : resources.getOrDefault(action, List.of());
    return halted.computeIfAbsent(
        List.of(reactive, movesAnything, own),
        key -> {
          BitSet children = new BitSet();
          for (Occurrence child : reactive.children()) {
            if (child.can(RUNNING)
                && child.node().holdsCleanUp()
                && (movesAnything || undeclared.get(child.number()) || usesAny(child, own))) {
              children.set(child.index());
            }
          }
          return children;
        });
  }

  private static boolean usesAny(Occurrence subtree, List<Resource> resources) {
    return resources.stream()
        .anyMatch(
            resource -> !resource.usersBetween(subtree.firstNumber(), subtree.number()).isEmpty());
  }
}
