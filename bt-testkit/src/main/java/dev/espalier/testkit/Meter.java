package dev.espalier.testkit;

import dev.espalier.compiler.StoredTree;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.NanoClock;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TracedBehavior;
import dev.espalier.testkit.internal.Variants;
import dev.espalier.testkit.internal.profile.CostListener;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Measures one round of a {@link Profile}'s scenario. */
public final class Meter {
  private static final Map<Class<?>, Class<? extends TracedBehavior>> TRACED =
      new ConcurrentHashMap<>();

  private final NanoClock stopwatch;
  private @Nullable Class<?> watched;
  private @Nullable CostListener costs;

  Meter(NanoClock stopwatch) {
    this.stopwatch = stopwatch;
  }

  /**
   * Gives the tree to tick in place of this new one. It is the same tree compiled with tracing, and
   * has this one's robot, clock, random numbers and keys.
   */
  public Behavior watch(Behavior tree) {
    Class<?> type = tree.getClass();
    StoredTree model = Variants.model(type);
    if (tree.status() == Status.RUNNING) {
      throw new IllegalArgumentException(
          type.getSimpleName()
              + " is running. Watch a new tree, and tick only what watch(..) returns.");
    } else if (watched != null && watched != type) {
      throw new IllegalArgumentException(
          "A profile is of one tree, and this one already watches "
              + watched.getSimpleName()
              + ".");
    }
    watched = type;
    if (costs == null) {
      costs = new CostListener(model, stopwatch);
    }
    TracedBehavior copy = copy(tree, model);
    copy.addListener(costs);
    return new Watched(copy, costs);
  }

  CostListener costs() {
    if (costs == null || costs.ticks == 0) {
      throw new IllegalStateException(
          "The scenario measured nothing. Pass a tree to watch(..), and tick the one that it returns.");
    }
    return costs;
  }

  private static TracedBehavior copy(Behavior tree, StoredTree model) {
    Class<? extends TracedBehavior> traced =
        TRACED.computeIfAbsent(
            tree.getClass(),
            type -> {
              String name = Variants.name(type.getSimpleName() + "Measured");
              return Variants.compile(name, model.tracedCopy(name), type);
            });
    try {
      return traced.getConstructor(tree.getClass()).newInstance(tree);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot copy " + tree.getClass().getName(), e);
    }
  }

  /** Keeps what the scenario does between calls off the tree's account. */
  private record Watched(Behavior tree, CostListener costs) implements Behavior {
    @Override
    public Status tick() {
      costs.resume();
      return tree.tick();
    }

    @Override
    public Status status() {
      return tree.status();
    }

    @Override
    public void halt() {
      costs.resume();
      tree.halt();
    }

    @Override
    public void requestHalt() {
      costs.resume();
      tree.requestHalt();
    }

    @Override
    public void reset() {
      costs.resume();
      tree.reset();
    }

    @Override
    public void reset(long seed) {
      costs.resume();
      tree.reset(seed);
    }
  }
}
