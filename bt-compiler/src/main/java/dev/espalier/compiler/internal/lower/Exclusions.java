package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.not;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Claim;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Resource;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.TreeModel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Under halt-first, an action halts a later branch that holds one of its resources before it
 * starts, whether it claims the node or not.
 */
final class Exclusions {
  private final ProgramBuilder program;
  private final Halts halts;
  private final Function<Occurrence, ReactiveState> reactives;
  private final Map<Occurrence, List<Resource>> resources;
  private final Map<Resource, NavigableMap<Integer, Slot>> holders = new HashMap<>();
  private final Map<List<Object>, Routine> releases = new HashMap<>();

  Exclusions(
      TreeModel tree,
      ProgramBuilder program,
      Halts halts,
      Function<Occurrence, ReactiveState> reactives) {
    this.halts = halts;
    this.program = program;
    this.reactives = reactives;
    List<Resource> contested = tree.haltFirst() ? Resource.contested(tree.root()) : List.of();
    resources = Resource.byUser(contested);
    contested.forEach(resource -> resource.users().forEach(user -> add(resource, user)));
  }

  /** A due clean-up holds the resource too, so that it cannot undo the new action's start. */
  private void add(Resource resource, Occurrence user) {

    NavigableMap<Integer, Slot> flags = holders.computeIfAbsent(resource, key -> new TreeMap<>());
    if (user.can(RUNNING)) {
      flags.put(user.number(), program.flag(user, user.is(Role.END_ACTION) ? "armed" : "running"));
    }
    boolean inCatch = false;
    for (Occurrence branch = user, above = user.parent();
        above != null;
        branch = above, above = above.parent()) {
      if (branch.isCatchOfHalts()) {
        flags.put(above.number(), program.flag(above, "armed"));
        inCatch = true;
      } else if (inCatch && above.traits().isReactive()) {
        reactives.apply(above).watch(branch.index());
      }
    }
  }

  /** The action has just halted what it claims. */
  Stmt beforeStart(Occurrence action, List<Claim> claims) {
    if (!resources.containsKey(action)) {
      return NOTHING;
    }
    Map<Occurrence, BitSet> halted = new HashMap<>();
    claims.forEach(claim -> halted.put(claim.reactive(), claim.halted()));
    List<Stmt> code = new ArrayList<>();
    for (Resource resource : resources.get(action)) {
      boolean inCatch = false;
      for (Occurrence branch = action, above = action.parent();
          above != null;
          branch = above, above = above.parent()) {
        inCatch |= branch.isCatchOfHalts();
        Stmt release =
            above.traits().isReactive()
                    && !flags(resource, branch.number() + 1, above.number()).isEmpty()
                ? release(resource, above, branch.index(), halted.getOrDefault(above, new BitSet()))
                : NOTHING;
        if (!release.isEmpty()) {
          Stmt halt = Catches.beyond(action, above, release, program);
          code.add(inCatch ? reactives.apply(above).ifEvaluating(branch.index(), halt) : halt);
        }
      }
    }
    return seq(code);
  }

  private Collection<Slot> flags(Resource resource, int firstOwner, int lastOwner) {
    return Objects.requireNonNull(holders.get(resource))
        .subMap(firstOwner, true, lastOwner, true)
        .values();
  }

  /** In a wide node, all users of the resource share one method. */
  private Stmt release(Resource resource, Occurrence reactive, int child, BitSet halted) {
    List<Occurrence> children = reactive.children();
    RunningChild turn = reactives.apply(reactive).turn();
    if (!turn.laterCanRun(child) || halted.nextClearBit(child + 1) == children.size()) {
      return NOTHING;
    } else if (!turn.isWide()) {
      IntStream rest = IntStream.range(child + 1, children.size()).filter(i -> !halted.get(i));
      return seq(rest.mapToObj(later -> haltIfHolds(resource, children.get(later))).toList());
    }
    Routine routine =
        releases.computeIfAbsent(
            List.of(reactive, resource),
            key -> {
              Local starter = new Local("child", TypeName.INT);
              IntFunction<Stmt> ifLater =
                  later ->
                      when(
                          binary(ref(starter), "<", literal(later)),
                          haltIfHolds(resource, children.get(later)));
              Stmt body = seq(IntStream.range(0, children.size()).mapToObj(ifLater).toList());
              return program.add(
                  Routine.of(
                      program.names.method("release", reactive), TypeName.VOID, body, starter));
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
      List<Slot.Bits> word = idle.subList(first, Math.min(idle.size(), first + Slot.MAX_WIDTH));
      tests.add(when(not(ref(new Slot.Match(word))), halts.of(branch)));
    }
    return seq(tests);
  }
}
