package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.isSet;
import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Claim;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Resource;
import dev.espalier.compiler.internal.model.TreeModel;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Under halt-first, an action halts a later branch that holds one of its resources before it
 * starts, whether it claims the node or not.
 */
final class Exclusions {
  /** An expression cannot be split over methods. */
  private static final int MAX_HOLDERS_IN_A_TEST = 16;

  private final Lowering lowering;
  private final ProgramBuilder program;
  private final Function<Occurrence, ReactiveState> reactives;
  private final Map<Occurrence, List<Resource>> resources;

  /** By the numbers of the nodes, the tests for whether they hold a resource. */
  private final Map<Resource, NavigableMap<Integer, Expr>> holders = new HashMap<>();

  private final Map<List<Object>, Stmt> releases = new HashMap<>();

  Exclusions(TreeModel tree, Lowering lowering, Function<Occurrence, ReactiveState> reactives) {
    this.lowering = lowering;
    this.reactives = reactives;
    program = lowering.program;
    List<Resource> contested = tree.haltFirst() ? Resource.contested(tree.root()) : List.of();
    resources = Resource.byUser(contested);
    contested.forEach(resource -> resource.users().forEach(user -> add(resource, user)));
  }

  /** A due clean-up holds the resource too, so that it cannot undo the new action's start. */
  private void add(Resource resource, Occurrence user) {
    NavigableMap<Integer, Expr> tests = holders.computeIfAbsent(resource, key -> new TreeMap<>());
    if (user.can(RUNNING)) {
      Region region = lowering.regions.of(user);
      tests.put(
          user.number(), region == null ? isSet(program.flag(user, "armed")) : region.holds(user));
    }
    boolean inCatch = false;
    for (Occurrence branch = user, above = user.parent();
        above != null;
        branch = above, above = above.parent()) {
      if (branch.isCatchOfHalts()) {
        tests.put(above.number(), isSet(program.flag(above, "armed")));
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
    Set<Occurrence> emptied =
        claims.stream()
            .filter(lowering.regions::isComplete)
            .map(Claim::reactive)
            .collect(Collectors.toSet());
    List<Stmt> code = new ArrayList<>();
    for (Resource resource : resources.get(action)) {
      boolean inCatch = false;
      for (Occurrence branch = action, above = action.parent();
          above != null;
          branch = above, above = above.parent()) {
        inCatch |= branch.isCatchOfHalts();
        Region region =
            above.traits().isReactive() && !emptied.contains(above)
                ? lowering.regions.of(above)
                : null;
        if (region != null && !between(resource, branch.number() + 1, above.number()).isEmpty()) {
          Stmt release = region.ifLaterRuns(branch, release(resource, region, above));
          Stmt halt = Catches.beyond(action, above, release, program);
          code.add(inCatch ? reactives.apply(above).ifEvaluating(branch.index(), halt) : halt);
        }
      }
    }
    return seq(code);
  }

  private Collection<Expr> between(Resource resource, int firstOwner, int lastOwner) {
    return Objects.requireNonNull(holders.get(resource))
        .subMap(firstOwner, true, lastOwner, true)
        .values();
  }

  /** Halts the child that runs, if it holds the resource. All users of that share one method. */
  private Stmt release(Resource resource, Region region, Occurrence reactive) {
    return releases.computeIfAbsent(
        List.of(reactive, resource),
        key -> {
          Stream<Occurrence> later =
              reactive.children().stream().skip(1).filter(child -> child.can(RUNNING));
          Stmt body = seq(later.map(child -> haltIfHolds(resource, region, child)).toList());
          return run(
              program
                  .change(
                      () -> program.names.method("release", reactive),
                      TypeName.VOID,
                      body,
                      List.of())
                  .invoke());
        });
  }

  private Stmt haltIfHolds(Resource resource, Region region, Occurrence branch) {
    List<Expr> tests = List.copyOf(between(resource, branch.firstNumber(), branch.number()));
    Expr runs = region.holds(branch);
    List<Stmt> code = new ArrayList<>();
    for (int first = 0; first < tests.size(); first += MAX_HOLDERS_IN_A_TEST) {
      Expr any =
          tests.subList(first, Math.min(tests.size(), first + MAX_HOLDERS_IN_A_TEST)).stream()
              .reduce((left, right) -> binary(left, "||", right))
              .orElseThrow();
      code.add(when(any.equals(runs) ? any : binary(runs, "&&", any), region.halts.ofCursor()));
    }
    return seq(code);
  }
}
