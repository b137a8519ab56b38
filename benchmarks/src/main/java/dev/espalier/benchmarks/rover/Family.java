package dev.espalier.benchmarks.rover;

import static dev.espalier.benchmarks.support.Gdx.guarded;
import static dev.espalier.benchmarks.support.Gdx.tasks;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.badlogic.gdx.ai.btree.Task;
import com.badlogic.gdx.ai.btree.branch.Parallel;
import com.badlogic.gdx.ai.btree.branch.RandomSequence;
import com.badlogic.gdx.ai.btree.branch.Selector;
import com.badlogic.gdx.ai.btree.branch.Sequence;
import com.badlogic.gdx.ai.btree.decorator.Repeat;
import com.badlogic.gdx.ai.btree.decorator.UntilSuccess;
import com.badlogic.gdx.ai.btree.leaf.Wait;
import com.badlogic.gdx.ai.utils.random.ConstantIntegerDistribution;
import dev.espalier.annotations.BehaviorTree;
import dev.espalier.benchmarks.support.Gdx;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;

/**
 * A small tree over the rover's leaves for each family of nodes that gdx-ai has too.
 *
 * <p>The two make the same calls, except that they draw different random orders, and that gdx-ai's
 * loop does not yield after a child that ended at once.
 */
public enum Family {
  SEQUENCES,
  PARALLELS,
  CHOICES,
  LOOPS,
  TIME,
  RANDOM;

  private static final float PAUSE_SECONDS = 0.5f;

  Behavior generated(Rover rover, ManualClock clock) {
    return switch (this) {
      case SEQUENCES -> new RoverSequences(rover);
      case PARALLELS -> new RoverParallels(rover);
      case CHOICES -> new RoverChoices(rover);
      case LOOPS -> new RoverLoops(rover);
      case TIME -> new RoverTime(rover, clock);
      case RANDOM -> new RoverRandom(rover, 1L);
    };
  }

  Task<Rover> gdxAi() {
    Task<Rover> follow = new GdxRover.FollowPlannedPath();
    Task<Rover> map = new GdxRover.UpdateMap();
    Task<Rover> monitor = new GdxRover.MonitorEnvironment();
    Task<Rover> rotate = new GdxRover.RotateInPlace();
    Task<Rover> isLocalized = new GdxRover.IsLocalized();
    return switch (this) {
      case SEQUENCES ->
          new Selector<>(
              tasks(
                  new Sequence<>(tasks(isLocalized, follow, map)),
                  new Sequence<>(tasks(rotate, monitor))));
      case PARALLELS ->
          new Parallel<>(
              tasks(
                  new Parallel<>(tasks(follow, map)),
                  new Parallel<>(Parallel.Policy.Selector, tasks(monitor, rotate))));
      case CHOICES ->
          new Gdx.Priorities<>(
              tasks(
                  guarded(new GdxRover.IsBatteryLow(), new GdxRover.ReturnToChargingStation()),
                  new Selector<>(tasks(guarded(isLocalized, follow), rotate))));
      case LOOPS -> new Repeat<>(new ConstantIntegerDistribution(2), new UntilSuccess<>(follow));
      case TIME -> new Sequence<>(tasks(new Wait<>(PAUSE_SECONDS), follow));
      case RANDOM -> new RandomSequence<>(tasks(follow, map, monitor));
    };
  }

  @BehaviorTree
  static Node<Rover> sequences(TreeBuilder<Rover> bt) {
    return bt.fallback()
        .child(
            bt.sequence()
                .condition(Rover::isLocalized)
                .action(Rover::followPlannedPath)
                .action(Rover::updateMap))
        .child(bt.sequence().action(Rover::rotateInPlace).action(Rover::monitorEnvironment));
  }

  @BehaviorTree
  static Node<Rover> parallels(TreeBuilder<Rover> bt) {
    return bt.reactiveParallel()
        .child(bt.parallel().action(Rover::followPlannedPath).action(Rover::updateMap))
        .child(bt.race().action(Rover::monitorEnvironment).action(Rover::rotateInPlace));
  }

  @BehaviorTree
  static Node<Rover> choices(TreeBuilder<Rover> bt) {
    return bt.whileDoElse()
        .condition(Rover::isBatteryLow)
        .action(Rover::returnToChargingStation)
        .child(
            bt.ifThenElse()
                .condition(Rover::isLocalized)
                .action(Rover::followPlannedPath)
                .action(Rover::rotateInPlace));
  }

  @BehaviorTree
  static Node<Rover> loops(TreeBuilder<Rover> bt) {
    return bt.repeat(2).retryForever().action(Rover::followPlannedPath);
  }

  @BehaviorTree
  static Node<Rover> time(TreeBuilder<Rover> bt) {
    return bt.sequence().sleep(PAUSE_SECONDS, SECONDS).action(Rover::followPlannedPath);
  }

  @BehaviorTree
  static Node<Rover> random(TreeBuilder<Rover> bt) {
    return bt.randomSequence()
        .action(Rover::followPlannedPath)
        .action(Rover::updateMap)
        .action(Rover::monitorEnvironment);
  }
}
