package dev.espalier.processor.lower;

import static dev.espalier.processor.ir.Statements.NOTHING;
import static dev.espalier.processor.ir.Statements.run;
import static dev.espalier.processor.ir.Statements.seq;
import static dev.espalier.processor.ir.Statements.when;
import static dev.espalier.processor.model.Expr.binary;
import static dev.espalier.processor.model.Expr.literal;
import static dev.espalier.processor.model.Expr.not;
import static dev.espalier.processor.model.Expr.ref;
import static dev.espalier.processor.model.Outcome.RUNNING;

import com.palantir.javapoet.TypeName;
import dev.espalier.processor.ir.Local;
import dev.espalier.processor.ir.Routine;
import dev.espalier.processor.ir.Slot;
import dev.espalier.processor.ir.Stmt;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Kind;
import dev.espalier.processor.model.Occurrence;
import dev.espalier.processor.model.Resource;
import dev.espalier.processor.model.TreeModel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Under halt-first, an action halts a later branch that holds one of its resources before it
 * starts, whether it has been tried or not.
 */
final class Exclusions {
  private final Inventory inventory;
  private final Halts halts;
  private final Function<Occurrence, Reactive> reactives;
  private final Map<Occurrence, List<Resource>> resources = new HashMap<>();
  private final Map<String, NavigableMap<Integer, Slot>> holders = new HashMap<>();
  private final Map<List<Object>, Routine> releases = new HashMap<>();

  Exclusions(
      TreeModel tree, Inventory inventory, Halts halts, Function<Occurrence, Reactive> reactives) {
    this.halts = halts;
    this.inventory = inventory;
    this.reactives = reactives;
    for (Resource resource :
        tree.haltFirst() ? Resource.contested(tree.root()) : List.<Resource>of()) {
      resource.users().forEach(user -> add(resource, user));
    }
  }

  /**
   * A clean-up that is due holds the resource too, so that it cannot undo the new action's start.
   */
  private void add(Resource resource, Occurrence user) {
    resources.computeIfAbsent(user, key -> new ArrayList<>()).add(resource);
    NavigableMap<Integer, Slot> flags =
        holders.computeIfAbsent(resource.name(), key -> new TreeMap<>());
    if (user.can(RUNNING)) {
      flags.put(
          user.number(), inventory.flag(user, user.kind() == Kind.ON_END ? "armed" : "running"));
    }
    boolean inCatch = false;
    for (Occurrence branch = user, above = user.parent();
        above != null;
        branch = above, above = above.parent()) {
      if (branch.isCatchOfHalts()) {
        flags.put(above.number(), inventory.flag(above, "armed"));
        inCatch = true;
      } else if (inCatch && above.kind().isReactive()) {
        reactives.apply(above).watch(branch.index());
      }
    }
  }

  /** The halted are the reactive nodes whose later children the action has just halted anyway. */
  Stmt beforeStart(Occurrence action, Set<Occurrence> halted) {
    List<Stmt> code = new ArrayList<>();
    for (Resource resource : resources.getOrDefault(action, List.of())) {
      boolean inCatch = false;
      for (Occurrence branch = action, above = action.parent();
          above != null;
          branch = above, above = above.parent()) {
        inCatch |= branch.isCatchOfHalts();
        if (above.kind().isReactive()
            && !halted.contains(above)
            && !flags(resource, branch.number() + 1, above.number()).isEmpty()) {
          Stmt release = release(resource, above, branch.index());
          code.add(
              inCatch ? reactives.apply(above).ifEvaluating(branch.index(), release) : release);
        }
      }
    }
    return seq(code);
  }

  private Collection<Slot> flags(Resource resource, int firstOwner, int lastOwner) {
    return Objects.requireNonNull(holders.get(resource.name()))
        .subMap(firstOwner, true, lastOwner, true)
        .values();
  }

  /** In a wide node, all users of the resource share one method. */
  private Stmt release(Resource resource, Occurrence reactive, int child) {
    List<Occurrence> children = reactive.children();
    Turn turn = reactives.apply(reactive).turn();
    if (!turn.laterCanRun(child)) {
      return NOTHING;
    } else if (!turn.isWide()) {
      return seq(
          children.stream().skip(child + 1L).map(later -> haltIfHolds(resource, later)).toList());
    }
    Routine routine =
        releases.computeIfAbsent(
            List.of(reactive, resource.name()),
            key -> {
              Local starter = new Local("child", TypeName.INT);
              Stmt body =
                  seq(
                      children.stream()
                          .map(
                              later ->
                                  when(
                                      binary(ref(starter), "<", literal(later.index())),
                                      haltIfHolds(resource, later)))
                          .toList());
              return inventory.add(
                  Routine.of(
                      inventory.names.method("release", reactive), TypeName.VOID, body, starter));
            });

    return turn.ifRunsBeyond(literal(turn.reach(child)), run(routine.invoke(literal(child))));
  }

  private Stmt haltIfHolds(Resource resource, Occurrence branch) {
    List<Slot.Bits> idle =
        flags(resource, branch.firstNumber(), branch.number()).stream()
            .map(flag -> flag.at(0))
            .toList();
    List<Stmt> tests = new ArrayList<>();
    for (int first = 0; first < idle.size(); first += Slot.MAX_WIDTH) {
      Expr holds =
          not(
              ref(
                  new Slot.Match(
                      idle.subList(first, Math.min(idle.size(), first + Slot.MAX_WIDTH)))));
      tests.add(when(holds, halts.of(branch)));
    }
    return seq(tests);
  }
}
