package dev.espalier.benchmarks.rover;

import com.badlogic.gdx.ai.btree.BehaviorTree;
import com.badlogic.gdx.ai.btree.LeafTask;
import com.badlogic.gdx.ai.btree.Task;
import com.badlogic.gdx.ai.btree.Task.Status;
import com.badlogic.gdx.ai.btree.branch.DynamicGuardSelector;
import com.badlogic.gdx.ai.btree.branch.Parallel;
import com.badlogic.gdx.ai.btree.branch.Sequence;
import com.badlogic.gdx.utils.Array;

/**
 * The rover in gdx-ai: guards under dynamic guard selectors, and one class per leaf. Two conditions
 * are a guard with a guard, which spares the sequence around them.
 */
final class GdxRover {
  private GdxRover() {}

  static BehaviorTree<Rover> of(Rover rover) {
    Task<Rover> mission =
        new Parallel<>(tasks(new FollowPlannedPath(), new UpdateMap(), new MonitorEnvironment()));
    Task<Rover> priorities =
        new DynamicGuardSelector<>(
            tasks(
                guarded(new IsEmergencyDetected(), new EmergencyStop()),
                guarded(new IsBatteryLow(), new ReturnToChargingStation()),
                guarded(guarded(new IsLocalized(), new IsPathValid()), mission),
                new Sequence<>(tasks(new RotateInPlace(), new AttemptRelocalization()))));
    Task<Rover> isSafe = guarded(new IsHardwareSafe(), new IsEStopInactive());
    return new BehaviorTree<>(
        new DynamicGuardSelector<>(tasks(guarded(isSafe, priorities))), rover);
  }

  @SafeVarargs
  private static Array<Task<Rover>> tasks(Task<Rover>... tasks) {
    Array<Task<Rover>> array = new Array<>(tasks.length);
    for (Task<Rover> task : tasks) {
      array.add(task);
    }
    return array;
  }

  private static Task<Rover> guarded(Task<Rover> guard, Task<Rover> task) {
    task.setGuard(guard);
    return task;
  }

  private abstract static class Leaf extends LeafTask<Rover> {
    static Status of(boolean test) {
      return test ? Status.SUCCEEDED : Status.FAILED;
    }

    static Status of(dev.espalier.runtime.Status result) {
      if (result == dev.espalier.runtime.Status.RUNNING) {
        return Status.RUNNING;
      }
      return of(result == dev.espalier.runtime.Status.SUCCESS);
    }

    @Override
    protected Task<Rover> copyTo(Task<Rover> task) {
      return task;
    }
  }

  private abstract static class LongAction extends Leaf {
    abstract void halted();

    @Override
    public final void end() {
      if (status == Status.CANCELLED) {
        halted();
      }
    }
  }

  private static final class IsHardwareSafe extends Leaf {
    @Override
    public Status execute() {
      return of(getObject().isHardwareSafe());
    }
  }

  private static final class IsEStopInactive extends Leaf {
    @Override
    public Status execute() {
      return of(getObject().isEStopInactive());
    }
  }

  private static final class IsEmergencyDetected extends Leaf {
    @Override
    public Status execute() {
      return of(getObject().isEmergencyDetected());
    }
  }

  private static final class IsBatteryLow extends Leaf {
    @Override
    public Status execute() {
      return of(getObject().isBatteryLow());
    }
  }

  private static final class IsLocalized extends Leaf {
    @Override
    public Status execute() {
      return of(getObject().isLocalized());
    }
  }

  private static final class IsPathValid extends Leaf {
    @Override
    public Status execute() {
      return of(getObject().isPathValid());
    }
  }

  private static final class EmergencyStop extends LongAction {
    @Override
    public Status execute() {
      return of(getObject().emergencyStop());
    }

    @Override
    void halted() {
      getObject().haltEmergencyStop();
    }
  }

  private static final class ReturnToChargingStation extends LongAction {
    @Override
    public Status execute() {
      return of(getObject().returnToChargingStation());
    }

    @Override
    void halted() {
      getObject().haltReturnToChargingStation();
    }
  }

  private static final class FollowPlannedPath extends LongAction {
    @Override
    public Status execute() {
      return of(getObject().followPlannedPath());
    }

    @Override
    void halted() {
      getObject().haltFollowPlannedPath();
    }
  }

  private static final class UpdateMap extends LongAction {
    @Override
    public Status execute() {
      return of(getObject().updateMap());
    }

    @Override
    void halted() {
      getObject().haltUpdateMap();
    }
  }

  private static final class MonitorEnvironment extends LongAction {
    @Override
    public Status execute() {
      return of(getObject().monitorEnvironment());
    }

    @Override
    void halted() {
      getObject().haltMonitorEnvironment();
    }
  }

  private static final class RotateInPlace extends LongAction {
    @Override
    public Status execute() {
      return of(getObject().rotateInPlace());
    }

    @Override
    void halted() {
      getObject().haltRotateInPlace();
    }
  }

  private static final class AttemptRelocalization extends LongAction {
    @Override
    public Status execute() {
      return of(getObject().attemptRelocalization());
    }

    @Override
    void halted() {
      getObject().haltAttemptRelocalization();
    }
  }
}
