package dev.espalier.benchmarks.rover;

import static dev.espalier.benchmarks.support.Gdx.guarded;
import static dev.espalier.benchmarks.support.Gdx.tasks;

import com.badlogic.gdx.ai.btree.BehaviorTree;
import com.badlogic.gdx.ai.btree.Task;
import com.badlogic.gdx.ai.btree.Task.Status;
import com.badlogic.gdx.ai.btree.branch.DynamicGuardSelector;
import com.badlogic.gdx.ai.btree.branch.Parallel;
import com.badlogic.gdx.ai.btree.branch.Sequence;
import dev.espalier.benchmarks.support.Gdx;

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

  static final class IsHardwareSafe extends Gdx.Leaf<Rover> {
    @Override
    public Status execute() {
      return of(getObject().isHardwareSafe());
    }
  }

  static final class IsEStopInactive extends Gdx.Leaf<Rover> {
    @Override
    public Status execute() {
      return of(getObject().isEStopInactive());
    }
  }

  static final class IsEmergencyDetected extends Gdx.Leaf<Rover> {
    @Override
    public Status execute() {
      return of(getObject().isEmergencyDetected());
    }
  }

  static final class IsBatteryLow extends Gdx.Leaf<Rover> {
    @Override
    public Status execute() {
      return of(getObject().isBatteryLow());
    }
  }

  static final class IsLocalized extends Gdx.Leaf<Rover> {
    @Override
    public Status execute() {
      return of(getObject().isLocalized());
    }
  }

  static final class IsPathValid extends Gdx.Leaf<Rover> {
    @Override
    public Status execute() {
      return of(getObject().isPathValid());
    }
  }

  static final class EmergencyStop extends Gdx.LongAction<Rover> {
    @Override
    public Status execute() {
      return of(getObject().emergencyStop());
    }

    @Override
    protected void halted() {
      getObject().haltEmergencyStop();
    }
  }

  static final class ReturnToChargingStation extends Gdx.LongAction<Rover> {
    @Override
    public Status execute() {
      return of(getObject().returnToChargingStation());
    }

    @Override
    protected void halted() {
      getObject().haltReturnToChargingStation();
    }
  }

  static final class FollowPlannedPath extends Gdx.LongAction<Rover> {
    @Override
    public Status execute() {
      return of(getObject().followPlannedPath());
    }

    @Override
    protected void halted() {
      getObject().haltFollowPlannedPath();
    }
  }

  static final class UpdateMap extends Gdx.LongAction<Rover> {
    @Override
    public Status execute() {
      return of(getObject().updateMap());
    }

    @Override
    protected void halted() {
      getObject().haltUpdateMap();
    }
  }

  static final class MonitorEnvironment extends Gdx.LongAction<Rover> {
    @Override
    public Status execute() {
      return of(getObject().monitorEnvironment());
    }

    @Override
    protected void halted() {
      getObject().haltMonitorEnvironment();
    }
  }

  static final class RotateInPlace extends Gdx.LongAction<Rover> {
    @Override
    public Status execute() {
      return of(getObject().rotateInPlace());
    }

    @Override
    protected void halted() {
      getObject().haltRotateInPlace();
    }
  }

  static final class AttemptRelocalization extends Gdx.LongAction<Rover> {
    @Override
    public Status execute() {
      return of(getObject().attemptRelocalization());
    }

    @Override
    protected void halted() {
      getObject().haltAttemptRelocalization();
    }
  }
}
