package dev.espalier.processor.lower;

import static dev.espalier.processor.ir.Statements.NOTHING;
import static dev.espalier.processor.ir.Statements.run;
import static dev.espalier.processor.ir.Statements.seq;
import static dev.espalier.processor.ir.Statements.when;
import static dev.espalier.processor.model.Expr.literal;
import static dev.espalier.processor.model.Expr.ref;

import com.palantir.javapoet.TypeName;
import dev.espalier.processor.ir.Local;
import dev.espalier.processor.ir.Routine;
import dev.espalier.processor.ir.Statements;
import dev.espalier.processor.ir.Stmt;
import dev.espalier.processor.model.Claim;
import dev.espalier.processor.model.Kind;
import dev.espalier.processor.model.Occurrence;
import dev.espalier.processor.model.TreeModel;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The halt-first rule: what each action has to halt just before it starts. */
final class Handover {
  /**
   * These tick a child at most once, and return RUNNING if it does. So the ticks of two reactive
   * nodes with only such nodes between them end alike, and they can share their marks.
   */
  private static final Set<Kind> TRANSPARENT =
      EnumSet.of(
          Kind.SEQUENCE,
          Kind.FALLBACK,
          Kind.ASYNC_SEQUENCE,
          Kind.ASYNC_FALLBACK,
          Kind.SEQUENCE_WITH_MEMORY,
          Kind.REACTIVE_SEQUENCE,
          Kind.REACTIVE_FALLBACK,
          Kind.IF_THEN_ELSE,
          Kind.SWITCH,
          Kind.INVERT,
          Kind.FORCE_SUCCESS,
          Kind.FORCE_FAILURE,
          Kind.UNTIL_FAILURE,
          Kind.TIMEOUT,
          Kind.DELAY,
          Kind.ON_END);

  /** Claims of one action that go by the same marks, or need none. */
  private record Takeover(List<Claim> claims, @Nullable Marks marks, int mark) {}

  private final Inventory inventory;
  private final Halts halts;
  private final Tracing tracing;
  private final Exclusions exclusions;
  private final Map<Occurrence, Reactive> reactives = new HashMap<>();
  private final Map<Occurrence, Occurrence> markOwners = new HashMap<>();
  private final Map<Occurrence, List<Takeover>> takeovers = new HashMap<>();
  private final Map<List<Occurrence>, Routine> methods = new HashMap<>();

  Handover(TreeModel tree, Inventory inventory, Halts halts, Tracing tracing) {
    this.inventory = inventory;
    this.halts = halts;
    this.tracing = tracing;
    exclusions = new Exclusions(tree, inventory, halts, this::of);
    List<Claim> claims = tree.haltFirst() ? Claim.all(tree.root()) : List.of();
    int first = 0;
    for (int next = 1; next <= claims.size(); next++) {
      if (next == claims.size() || !shareMarks(claims.get(first), claims.get(next))) {
        add(claims.subList(first, next));
        first = next;
      }
    }
  }

  private boolean shareMarks(Claim inner, Claim outer) {
    return inner.action().equals(outer.action())
        && !outer.alsoInHalts()
        && markOwner(inner).equals(markOwner(outer));
  }

  /** A claim that is also made in halts is not made with the others, so it keeps to itself. */
  private Occurrence markOwner(Claim claim) {
    return claim.alsoInHalts()
        ? claim.reactive()
        : markOwners.computeIfAbsent(claim.reactive(), this::outermost);
  }

  private Occurrence outermost(Occurrence reactive) {
    Occurrence outermost = reactive;
    for (Occurrence branch = reactive, above = branch.parent();
        above != null && TRANSPARENT.contains(above.kind());
        branch = above, above = above.parent()) {
      if (above.kind().isReactive() && of(above).turn().laterCanRun(branch.index())) {
        outermost = above;
      }
    }
    return outermost;
  }

  private void add(List<Claim> claims) {
    Claim first = claims.get(0);
    Takeover takeover = new Takeover(claims, null, 0);
    if (claims.stream().anyMatch(Claim::mayFallThrough)) {
      Marks marks = of(markOwner(first)).marks();
      int mark = marks.add();
      claims.forEach(claim -> of(claim.reactive()).mind(marks, mark));
      takeover = new Takeover(claims, marks, mark);
    }
    if (first.alsoInHalts()) {
      of(first.reactive()).watch(first.branch().index());
    }
    takeovers.computeIfAbsent(first.action(), key -> new ArrayList<>()).add(takeover);
  }

  Reactive of(Occurrence at) {
    Reactive reactive = reactives.get(at);
    if (reactive == null) {
      Occurrence parent = at.parent();
      reactive =
          new Reactive(
              at,
              parent != null && parent.kind().isReactive() ? of(parent) : null,
              inventory,
              halts);
      reactives.put(at, reactive);
    }
    return reactive;
  }

  /** What comes before an action starts. It gives up if a halt has been requested. */
  Stmt beforeStart(Occurrence action) {
    List<Stmt> code = new ArrayList<>();
    Set<Occurrence> surelyHalted = new HashSet<>();
    boolean haltsUnasked = false;
    for (Takeover takeover : takeovers.getOrDefault(action, List.of())) {
      Claim first = takeover.claims().get(0);
      Stmt halt = haltLater(takeover.claims());
      if (takeover.marks() != null) {
        halt = when(takeover.marks().isFirstTry(takeover.mark()), halt);
      } else {
        haltsUnasked = true;
        takeover.claims().forEach(claim -> surelyHalted.add(claim.reactive()));
      }
      code.add(
          first.alsoInHalts()
              ? of(first.reactive()).ifEvaluating(first.branch().index(), halt)
              : halt);
    }
    Stmt releases = exclusions.beforeStart(action, surelyHalted);
    return seq(
        haltsUnasked || !releases.equals(NOTHING) ? Statements.CHECKPOINT : NOTHING,
        seq(code),
        releases,
        // A hook of a halted branch may have asked for a halt of the whole tree, too.
        Statements.CHECKPOINT,
        tracing.start(action));
  }

  /** From the first wide node outwards, the claims are a method that all actions beneath share. */
  private Stmt haltLater(List<Claim> claims) {
    if (claims.isEmpty()) {
      return NOTHING;
    }
    Occurrence reactive = claims.get(0).reactive();
    Turn turn = of(reactive).turn();
    int child = claims.get(0).branch().index();
    List<Claim> outer = claims.subList(1, claims.size());
    if (!turn.isWide()) {
      return seq(turn.haltLater(child), haltLater(outer));
    }
    List<Occurrence> nodes = claims.stream().map(Claim::reactive).toList();
    Routine method = methods.get(nodes);
    if (method == null) {
      Local reach = new Local("child", TypeName.INT);
      Stmt body = seq(turn.haltBeyond(ref(reach)), haltLater(outer));
      method =
          inventory.add(
              Routine.of(inventory.names.method("takeOver", reactive), TypeName.VOID, body, reach));
      methods.put(nodes, method);
    }
    return run(method.invoke(literal(turn.reach(child))));
  }
}
