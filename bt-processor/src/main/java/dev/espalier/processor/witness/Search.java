package dev.espalier.processor.witness;

import dev.espalier.processor.ir.Field;
import dev.espalier.processor.ir.Lowered;
import dev.espalier.processor.ir.Slot;
import dev.espalier.processor.lower.Lowering;
import dev.espalier.processor.model.Detail;
import dev.espalier.processor.model.Occurrence;
import dev.espalier.processor.model.Symbol;
import dev.espalier.processor.model.TreeModel;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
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
  private final Watch watch;
  private final Lowered lowered;
  private final Clocks clocks;

  private Search(TreeModel tree, Watch watch) {
    root = tree.root();
    this.watch = watch;
    lowered = Lowering.lower(tree.with(tree.target().withTracing(false), Puppets.of(root, watch)));
    clocks = new Clocks(lowered.program());
  }

  public static Result run(TreeModel tree, Watch watch) {
    Search search = new Search(tree, watch);
    Result all = search.explore(new Effort(EXHAUSTIVE_STEPS, null));
    if (all.witness() != null || all.holds()) {
      return new Result(all.witness(), all.holds() && search.triesEverything());
    }
    return new Result(search.explore(new Effort(NARROW_STEPS, search.matters())).witness(), false);
  }

  /**
   * Of amounts, of the orders of several timers, and of what users' own nodes do, only some are
   * tried, and of throws none.
   */
  private boolean triesEverything() {
    return clocks.timers() <= 1
        && root.subtree().stream()
            .map(at -> at.node().detail())
            .noneMatch(
                detail ->
                    detail instanceof Detail.Control
                        || detail instanceof Detail.Caught
                        || detail instanceof Detail.Items
                        || (detail instanceof Detail.Span span && span.amount() != null)
                        || (detail instanceof Detail.Count count && count.amount() != null));
  }

  /** In a large tree, only the state on the way to the watched leaves is told apart. */
  private Predicate<Symbol> matters() {
    BitSet onPath = new BitSet();
    Stream.concat(
            watch.actions().stream(),
            watch instanceof Watch.Guarded guarded ? guarded.tests().stream() : Stream.empty())
        .forEach(
            leaf -> {
              for (Occurrence at = leaf; at != null && !onPath.get(at.number()); at = at.parent()) {
                onPath.set(at.number());
              }
            });
    return symbol ->
        symbol instanceof Slot slot
            ? onPath.get(slot.owner())
            : symbol instanceof Field field
                ? onPath.get(lowered.ownerOf(field))
                : !(symbol instanceof Probe probe) || onPath.get(probe.at().number());
  }

  private Result explore(Effort effort) {
    Stage stage = new Stage(watch, root, lowered);
    Machine machine = new Machine(lowered, stage, effort);
    Set<World> seen = new HashSet<>();
    Crowd frontier = new Crowd().add(World.START);
    try {
      while (!frontier.isEmpty() && stage.shortest().isEmpty()) {
        Crowd reached = new Crowd();
        Machine.Sink arrive = (world, result) -> reached.add(stage.endStep(world));
        for (World world : effort.admit(frontier).worlds()) {
          clocks
              .beforeTick(world)
              .forEach(ready -> machine.invoke(lowered.program().root(), List.of(), ready, arrive));
          machine.invoke(
              "haltAll", List.of(), world.beginStep(true, 0).tell("the tree is halted"), arrive);
        }
        frontier = new Crowd();
        reached.worlds().stream().filter(seen::add).forEach(frontier::add);
      }
    } catch (Effort.Spent spent) {
      return new Result(stage.shortest().orElse(null), false);
    }
    return new Result(stage.shortest().orElse(null), stage.shortest().isEmpty());
  }
}
