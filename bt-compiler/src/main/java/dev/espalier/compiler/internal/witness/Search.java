package dev.espalier.compiler.internal.witness;

import dev.espalier.compiler.internal.ir.Lowered;
import dev.espalier.compiler.internal.ir.Piece;
import dev.espalier.compiler.internal.lower.Lowering;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Symbol;
import dev.espalier.compiler.internal.model.Target;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.model.TreeNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tries all runs of one tick, then of two, and so on, until one breaks the contract. */
public final class Search {
  /** Enough for all states of a small tree, in a fraction of a second. */
  private static final long EXHAUSTIVE_STEPS = 300_000;

  private static final long NARROW_STEPS = 1_000_000;

  /**
   * What a search came to.
   *
   * @param holds whether it has tried every run that there is, and none breaks the contract
   */
  public record Result(@Nullable Witness witness, boolean holds) {}

  private final Occurrence root;
  private final Property property;
  private final Lowered lowered;
  private final TimeSteps time;

  private Search(TreeModel tree, Property property) {
    root = tree.root();
    this.property = property;
    TreeNode probed = root.rewrite(at -> new ProbeRewriter(new Probe(at), property));
    Target untraced = tree.target().withTracing(false);
    lowered = Lowering.lowerPlainly(tree.with(untraced, Occurrence.expand(probed)));
    time = new TimeSteps(lowered.program());
  }

  public static Result run(TreeModel tree, Property property) {
    Search search = new Search(tree, property);
    Result all = search.explore(new SearchBudget(EXHAUSTIVE_STEPS, null));
    if (all.witness() != null || all.holds()) {
      return new Result(all.witness(), all.holds() && search.triesEverything());
    }
    return new Result(
        search.explore(new SearchBudget(NARROW_STEPS, search.matters())).witness(), false);
  }

  /**
   * Of amounts, of the orders of several timers, and of what users' own nodes do, only some are
   * tried, and of throws none.
   */
  private boolean triesEverything() {
    Predicate<Detail> isSampled =
        detail ->
            detail instanceof Detail.Control
                || detail instanceof Detail.Caught
                || detail instanceof Detail.Items
                || (detail instanceof Detail.Span span && span.amount() != null)
                || (detail instanceof Detail.Count count && count.amount() != null);
    return time.timers() <= 1
        && root.subtree().stream().map(at -> at.node().detail()).noneMatch(isSampled);
  }

  /** In a large tree, only the state on the way to the watched leaves is told apart. */
  private Predicate<Symbol> matters() {
    BitSet onPath = new BitSet();
    List<Occurrence> watched = new ArrayList<>(property.actions());
    watched.addAll(property instanceof Property.Guarded guarded ? guarded.tests() : Set.of());
    for (Occurrence leaf : watched) {
      for (Occurrence at = leaf; at != null && !onPath.get(at.number()); at = at.parent()) {
        onPath.set(at.number());
      }
    }
    return symbol ->
        symbol instanceof Piece piece
            ? onPath.get(piece.owner())
            : !(symbol instanceof Probe probe) || onPath.get(probe.at().number());
  }

  private Result explore(SearchBudget budget) {
    Environment environment = new Environment(property, lowered, budget);
    IrInterpreter interpreter = environment.interpreter;
    Set<SearchState> seen = new HashSet<>();
    StateSet frontier = new StateSet().add(SearchState.START);
    try {
      while (!frontier.isEmpty() && environment.shortest().isEmpty()) {
        StateSet reached = new StateSet();
        IrInterpreter.Sink arrive = (state, result) -> reached.add(environment.endStep(state));
        for (SearchState state : budget.admit(frontier).states()) {
          time.beforeTick(state)
              .forEach(
                  ready -> interpreter.invoke(lowered.program().root(), List.of(), ready, arrive));
          interpreter.invoke(
              "haltAll", List.of(), state.beginStep(true, 0).log("the tree is halted"), arrive);
        }
        frontier = new StateSet();
        reached.states().stream().filter(seen::add).forEach(frontier::add);
      }
    } catch (SearchBudget.Spent spent) {
      return new Result(environment.shortest().orElse(null), false);
    }
    return new Result(environment.shortest().orElse(null), environment.shortest().isEmpty());
  }
}
