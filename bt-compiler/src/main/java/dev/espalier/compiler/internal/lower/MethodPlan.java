package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import dev.espalier.compiler.internal.ir.CodeSize;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.TreeModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which subtrees get a method: those with a label, and enough others to keep methods small.
 */
final class MethodPlan {
  /** HotSpot inlines a hot method of up to 325 bytes of bytecode, and on ARM32 of up to 175. */
  private static final int SMALL_METHOD_BYTES = 175;

  /** Code that is too much to inline as a whole is better off with few calls. */
  private static final int LARGE_METHOD_BYTES = 1200;

  /** Nobody reads the class of a larger tree, so its labels get no methods. */
  private static final int MAX_SIZE_FOR_LABELS = 500;

  // A steady path is a second copy of the leaves' calls, and a tick that leaves it costs more.
  // So it is for small trees, without so many actions side by side that one often ends.
  private static final int MAX_SIZE_FOR_STEADY_PATH = 250;
  private static final int MAX_SIDE_BY_SIDE_FOR_STEADY_PATH = 8;

  // Shared code is not on the steady path, so a few uses are better off with their own.
  private static final int MIN_SHARED_SIZE = 3;
  private static final int MIN_NODES_SAVED = 30;

  // Estimates of the code for a node itself, apart from the user's expressions.
  private static final int CALL_BYTES = 15;
  private static final int TEST_BYTES = 14;
  private static final int LONG_ACTION_BYTES = 46;
  private static final int STATE_BYTES = 20;
  private static final int MARKS_BYTES = 25;

  /** Whether the tick in which nothing changes gets code of its own. */
  final boolean hasSteadyPath;

  private final boolean showsLabels;
  private final int marksBytes;
  private final Set<Occurrence> reused = new HashSet<>();

  private final Map<Occurrence, Integer> bytes = new HashMap<>();
  private final Map<Occurrence, Occurrence> namesakes = new HashMap<>();

  MethodPlan(TreeModel tree, boolean mayHaveSteadyPath) {
    Occurrence root = tree.root();
    marksBytes = tree.target().traced() ? MARKS_BYTES : 0;
    showsLabels = root.node().size() <= MAX_SIZE_FOR_LABELS;
    hasSteadyPath =
        mayHaveSteadyPath
            && root.node().size() <= MAX_SIZE_FOR_STEADY_PATH
            && sideBySide(root) <= MAX_SIDE_BY_SIDE_FOR_STEADY_PATH;
    findUses(root);
    plan(root);
    if (!isGuardedBranch(root) || namesake(root.lastChild()) == null) {
      cut(root, root);
    }
  }

  /** The node after which a subtree's method is named, if it gets one. */
  @Nullable Occurrence namesake(Occurrence at) {
    return namesakes.get(at);
  }

  /** Whether it is one of many uses of a subtree, which may be able to share their code. */
  boolean isReused(Occurrence at) {
    return reused.contains(at);
  }

  private void findUses(Occurrence root) {
    Map<List<Object>, List<Occurrence>> bySource = new HashMap<>();
    Map<Occurrence, List<Occurrence>> uses = new HashMap<>();
    for (Occurrence at : root.subtree()) {
      if (needsOnlyACursor(at) && uses.keySet().containsAll(at.children())) {
        List<Object> source = List.of(at.node().origin(), at.traits(), at.node().size());
        List<Occurrence> alike = bySource.computeIfAbsent(source, key -> new ArrayList<>());
        alike.add(at);
        uses.put(at, alike);
      }
    }
    uses.forEach(
        (at, alike) -> {
          long size = at.node().size();
          // What comes no more often than its parent is shared with that.
          boolean isPart = uses.getOrDefault(at.parent(), List.of()).size() >= alike.size();
          if (size >= MIN_SHARED_SIZE && (alike.size() - 1) * size >= MIN_NODES_SAVED && !isPart) {
            reused.add(at);
          }
        });
  }

  /** To reach fields of its own through shared code would be slower. */
  private static boolean needsOnlyACursor(Occurrence at) {
    Traits traits = at.traits();
    return at.children().isEmpty()
        ? !at.is(Role.WAIT)
        : traits.isPlainChain()
            || traits.map(Outcome.SUCCESS) != Outcome.SUCCESS
            || traits.map(Outcome.FAILURE) != Outcome.FAILURE;
  }

  private void plan(Occurrence at) {
    int total = ownBytes(at) + marksBytes;
    List<Occurrence> parts = new ArrayList<>();
    for (Occurrence child : at.children()) {
      plan(child);
      total += bytes(child);
      Occurrence part = isGuardedBranch(child) ? child.lastChild() : child;
      if (isReused(child) || isShown(child)) {
        total -= cut(isReused(child) || isShown(part) ? child : part, child);
      } else if (!part.children().isEmpty() || !at.traits().isConcurrent()) {
        // To call an action of a parallel takes as much code as to tick it.
        parts.add(part);
      }
    }
    int limit = hasSteadyPath ? SMALL_METHOD_BYTES : LARGE_METHOD_BYTES;
    parts.sort(Comparator.comparingInt(this::bytes).reversed());
    for (Occurrence part : parts) {
      if (total > limit && bytes(part) > limit / 4) {
        total -= cut(part, part);
      }
    }
    bytes.put(at, total);
  }

  private boolean isShown(Occurrence at) {
    return showsLabels && at.node().label() != null && !at.children().isEmpty();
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

  /** How many long actions can run beside another. */
  private static long sideBySide(Occurrence at) {
    return at.traits().isConcurrent()
        ? at.subtree().stream().filter(inner -> inner.node().isLongAction()).count()
        : at.children().stream().mapToLong(MethodPlan::sideBySide).sum();
  }

  private static int ownBytes(Occurrence at) {
    Traits traits = at.traits();
    int users =
        at.node().expressions().stream().mapToInt(code -> CodeSize.of(Statements.run(code))).sum();
    if (at.children().isEmpty()) {
      return users + (at.node().isLongAction() ? LONG_ACTION_BYTES : TEST_BYTES);
    } else if (traits.isPlainChain()) {
      return TEST_BYTES
          * (traits.isReactive() ? 1 : Math.max(0, at.node().childrenThatCan(RUNNING) - 1));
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
