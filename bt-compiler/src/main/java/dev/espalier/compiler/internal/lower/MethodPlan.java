package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import dev.espalier.compiler.internal.ir.CodeSize;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides which subtrees get a method: those with a label, and enough others to keep methods small.
 */
final class MethodPlan {
  /** HotSpot inlines a hot method of up to 325 bytes of bytecode, and on ARM32 of up to 175. */
  private static final int SMALL_METHOD_BYTES = Integer.getInteger("inline", 175);

  /** A large tree is too much to inline as a whole, and is better off with few calls. */
  private static final int LARGE_METHOD_BYTES = Integer.getInteger("large", 1500);

  private static final int MAX_SMALL_TREE = Integer.getInteger("small", 500);

  // Estimates of the code for a node itself, apart from the user's expressions.
  private static final int CALL_BYTES = 15;
  private static final int TEST_BYTES = 14;
  private static final int LONG_ACTION_BYTES = 50;
  private static final int STATE_BYTES = 20;

  /** Whether the tree is one that people read, and that the JIT may take in as a whole. */
  final boolean isSmall;

  private final Map<Occurrence, Integer> bytes = new HashMap<>();
  private final Map<Occurrence, Occurrence> namesakes = new HashMap<>();

  MethodPlan(Occurrence root) {
    isSmall = root.node().size() <= MAX_SMALL_TREE;
    plan(root);
    if (!isGuardedBranch(root) || namesake(root.lastChild()) == null) {
      cut(root, root);
    }
  }

  /** The node after which a subtree's method is named, if it gets one. */
  @Nullable Occurrence namesake(Occurrence at) {
    return namesakes.get(at);
  }

  private void plan(Occurrence at) {
    int total = ownBytes(at);
    List<Occurrence> parts = new ArrayList<>();
    for (Occurrence child : at.children()) {
      plan(child);
      Occurrence part = isGuardedBranch(child) ? child.lastChild() : child;
      total += bytes(child);
      if (isSmall && child.node().label() != null && !child.children().isEmpty()) {
        total -=
            cut(part.node().label() != null && !part.children().isEmpty() ? child : part, child);
      } else if (!part.children().isEmpty() || !at.traits().isConcurrent()) {
        parts.add(part);
      }
    }
    parts.sort(Comparator.comparingInt(this::bytes).reversed());
    for (Occurrence part : parts) {
      if (total > (isSmall ? SMALL_METHOD_BYTES : LARGE_METHOD_BYTES)
          && bytes(part) > (isSmall ? 3 : 20) * CALL_BYTES) {
        total -= cut(part, part);
      }
    }
    bytes.put(at, total);
  }

  /** Gives a subtree a method, and tells how much smaller its caller gets. */
  private int cut(Occurrence at, Occurrence namesake) {
    int saved = bytes(at) - CALL_BYTES;
    namesakes.put(at, namesake);
    bytes.put(at, CALL_BYTES);
    return saved;
  }

  private int bytes(Occurrence at) {
    return Objects.requireNonNull(bytes.get(at));
  }

  private static int ownBytes(Occurrence at) {
    Traits traits = at.traits();
    int users =
        at.node().expressions().stream().mapToInt(code -> CodeSize.of(Statements.run(code))).sum();
    if (at.children().isEmpty()) {
      return users + (at.node().isLongAction() ? LONG_ACTION_BYTES : TEST_BYTES);
    } else if (traits.isPlainChain()) {
      return traits.isReactive()
          ? TEST_BYTES
          : 7 * Math.max(0, at.node().childrenThatCan(RUNNING) - 1);
    }
    return users + STATE_BYTES + TEST_BYTES * at.children().size();
  }

  /**
   * The guards of such a branch stay in the caller, as its ifs, so one that is not taken costs no
   * call.
   */
  static boolean isGuardedBranch(Occurrence at) {
    int guards = at.children().size() - 1;
    return at.traits().isReactive()
        && at.traits().isSequence()
        && guards > 0
        && at.lastChild().node().holdsAction()
        && at.children().stream().limit(guards).allMatch(child -> child.is(Role.CONDITION));
  }
}
