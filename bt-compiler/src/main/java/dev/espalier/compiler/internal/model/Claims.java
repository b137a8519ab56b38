package dev.espalier.compiler.internal.model;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.model.Kind.Results;
import dev.espalier.compiler.internal.model.Kind.Start;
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

  static List<Claim> in(Occurrence root) {
    if (!root.node().holdsCleanUp()) {
      return List.of();
    }
    Claims all = new Claims(root);
    List<Occurrence> nodes = root.subtree();
    nodes.forEach(all::survey);
    for (Occurrence at : nodes) {
      if (at.is(Role.WAIT)) {
        all.climb(at, Uses.UNDECLARED);
      } else if (at.is(Role.ACTION) && !at.node().uses().equals(Uses.NOTHING)) {
        all.climb(at, at.node().uses());
      }
    }
    return all.claims;
  }

  private void survey(Occurrence parent) {
    Traits traits = parent.traits();
    boolean isUndeclared = parent.node().uses().others() != Uses.Others.NONE;
    boolean tests =
        traits.start() == Start.RANDOM && parent.children().stream().anyMatch(Claims::isTest);
    Outcome ending = traits.isPlainChain() ? traits.onward() : null;
    for (int i = parent.children().size() - 1; i >= 0; i--) {
      Occurrence child = parent.child(i);
      isUndeclared |= undeclared.get(child.number());
      testToCome.set(child.number(), tests && traits.isSequence());
      tests |= isTest(child);
      if (ending != null) {
        sureEnding.put(child, ending);
      }
      Outcome only = traits.isPlainChain() ? onlyResult(child.node()) : null;
      ending = only == traits.onward() ? ending : only;
    }
    undeclared.set(parent.number(), isUndeclared);
  }

  /** What only waits for its test cannot fail, so it never hands the turn back. */
  private static boolean isTest(Occurrence at) {
    return !at.node().holdsAction()
        && constant(at.node()) != SUCCESS
        && at.traits().results() != Results.ONLY_SUCCESS;
  }

  private static @Nullable Outcome constant(TreeNode node) {
    return !node.is(Role.NONE) || !node.children().isEmpty()
        ? null
        : node.can(SUCCESS) ? SUCCESS : node.can(FAILURE) ? FAILURE : null;
  }

  private static @Nullable Outcome onlyResult(TreeNode node) {
    if (node.is(Role.ACTION)) {
      return node.detail(Leaf.class).result() == Leaf.Result.NOTHING ? SUCCESS : null;
    } else if (node.traits().map(SUCCESS) != node.traits().map(FAILURE)) {
      return constant(node);
    }
    TreeNode child = node.children().get(0);
    return child.is(Role.CONDITION) || (child.is(Role.ACTION) && !child.isLongAction())
        ? node.traits().map(SUCCESS)
        : null;
  }

  private void climb(Occurrence action, Uses uses) {
    boolean isSideStep = false;
    boolean inCatch = false;
    Outcome afterSuccess = SUCCESS;
    for (Occurrence branch = action, above = action.parent();
        above != null;
        branch = above, above = above.parent()) {
      Traits traits = above.traits();
      if (traits.isReactive()
          && (action.node().isLongAction()
              || afterSuccess == traits.onward().inverted()
              || (traits.onward() == FAILURE && !isSideStep))) {
        BitSet children = haltedBy(action, uses, above);
        if (children.nextSetBit(branch.index() + 1) >= 0) {
          claims.add(new Claim(action, above, branch, children, inCatch));
        }
      }
      isSideStep |= traits.map(SUCCESS) == FAILURE || testToCome.get(branch.number());
      inCatch |= branch.isCatchOfHalts();
      afterSuccess = afterSuccess == null ? null : passedOn(afterSuccess, branch, traits);
    }
  }

  /** The result that a parent surely has after this one of its child, if the rule knows of one. */
  private @Nullable Outcome passedOn(Outcome result, Occurrence child, Traits parent) {
    if (parent.isPlainChain()) {
      return result == parent.onward() ? sureEnding.get(child) : result;
    }
    return switch (parent.results()) {
      case SAME, INVERTED, ALWAYS_SUCCESS, ALWAYS_FAILURE -> parent.map(result);
      case NEXT_ON_SUCCESS, NEXT_ON_FAILURE, ONLY_FAILURE, ONLY_SUCCESS, OWN -> null;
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
