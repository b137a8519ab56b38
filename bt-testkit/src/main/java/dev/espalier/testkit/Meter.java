package dev.espalier.testkit;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.emit.OverflowArrays;
import dev.espalier.compiler.internal.model.Target;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.NanoClock;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TracedBehavior;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
    TreeModel model = Variants.model(type);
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

  private static TracedBehavior copy(Behavior tree, TreeModel model) {
    Class<? extends TracedBehavior> traced =
        TRACED.computeIfAbsent(tree.getClass(), type -> compile(model, type));
    Set<String> shared = new HashSet<>(Set.of("clock", "dice"));
    model.target().stores().forEach(store -> shared.add(store.name()));
    try {
      Constructor<?> ofRobot =
          Collections.min(
              List.of(traced.getConstructors()),
              Comparator.comparingInt(Constructor::getParameterCount));
      Object copy = ofRobot.newInstance(field(tree.getClass(), "robot").get(tree));
      for (Field original : tree.getClass().getDeclaredFields()) {
        if (shared.contains(original.getName())
            || original.getName().endsWith(OverflowArrays.OF_STORES)) {
          field(traced, original.getName())
              .set(copy, field(tree.getClass(), original.getName()).get(tree));
        }
      }
      return (TracedBehavior) copy;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot copy " + tree.getClass().getName(), e);
    }
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  private static Class<? extends TracedBehavior> compile(TreeModel model, Class<?> type) {
    Target real = model.target();
    ClassName name = Variants.name(type, type.getSimpleName() + "Measured");
    return Variants.compile(
        model,
        new Target(name, real.robot(), real.typeVariables(), real.source(), real.stores(), true),
        model.root(),
        type);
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
