package dev.espalier.benchmarks.rover;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TickException;

/**
 * The rover's tree, tuned by hand, with the promises of a generated one: it refuses re-entry and
 * null results, obeys requestHalt before the next leaf, halts everything after a throw, and hands
 * over halt-first.
 *
 * <p>The running actions determine the state of every composite, so no composite has any of its
 * own. A tick in which nothing starts or ends writes only the phase.
 */
final class HandWrittenRover implements Behavior {
  // One bit for each running action, in the order of the tree.
  private static final int STOP = 1;
  private static final int RETURN = 1 << 1;
  private static final int FOLLOW = 1 << 2;
  private static final int MAP = 1 << 3;
  private static final int MONITOR = 1 << 4;
  private static final int ROTATE = 1 << 5;
  private static final int RELOCALIZE = 1 << 6;
  private static final int MISSION = FOLLOW | MAP | MONITOR;
  private static final int RECOVER = ROTATE | RELOCALIZE;
  private static final int ALL = STOP | RETURN | MISSION | RECOVER;

  // One field for both flags: having just stored BUSY, the JIT can drop the tests for STOPPING.
  private static final byte IDLE = 0;
  private static final byte BUSY = 1;
  private static final byte STOPPING = 2;

  private final Rover rover;
  private int state;
  private byte phase;
  private boolean succeeded;

  HandWrittenRover(Rover rover) {
    this.rover = rover;
  }

  @Override
  public Status tick() {
    if (phase != IDLE) {
      throw reentered();
    }
    phase = BUSY;
    Status result;
    try {
      int before = state;
      result = safety(rover);
      if (result != RUNNING || state != before || phase == STOPPING) {
        result = settle(result);
      }
    } catch (Throwable thrown) {
      throw abort(thrown);
    }
    phase = IDLE;
    return result;
  }

  /** A request to stop makes every branch fail without a further call. */
  private Status safety(Rover rover) {
    if (!rover.isHardwareSafe()
        || phase == STOPPING
        || !rover.isEStopInactive()
        || phase == STOPPING) {
      return FAILURE;
    }
    Status result;
    if (rover.isEmergencyDetected()) {
      if ((result = emergency(rover)) != FAILURE) {
        return result;
      }
    } else if ((state & STOP) != 0) {
      haltActions(STOP);
    }
    if (phase == STOPPING) {
      return FAILURE;
    }
    if (rover.isBatteryLow()) {
      if ((result = recharge(rover)) != FAILURE) {
        return result;
      }
    } else if ((state & RETURN) != 0) {
      haltActions(RETURN);
    }
    if (phase != STOPPING
        && rover.isLocalized()
        && phase != STOPPING
        && rover.isPathValid()
        && (result = mission(rover)) != FAILURE) {
      return result;
    }
    if ((state & MISSION) != 0 && phase != STOPPING) {
      haltActions(MISSION);
    }
    return recover(rover);
  }

  private Status emergency(Rover rover) {
    if (phase == STOPPING || ((state & STOP) == 0 && !start(STOP, ALL & ~STOP))) {
      return FAILURE;
    }
    Status result = rover.emergencyStop();
    return result == RUNNING ? RUNNING : end(STOP, result);
  }

  private Status recharge(Rover rover) {
    if (phase == STOPPING || ((state & RETURN) == 0 && !start(RETURN, MISSION | RECOVER))) {
      return FAILURE;
    }
    Status result = rover.returnToChargingStation();
    return result == RUNNING ? RUNNING : end(RETURN, result);
  }

  /** The short path, for all three running and staying so. */
  private Status mission(Rover rover) {
    if (phase == STOPPING) {
      return FAILURE;
    }
    int running = state & MISSION;
    if (running != MISSION) {
      return missionFrom(FOLLOW, running == 0 ? MISSION : running);
    }
    Status result;
    if ((result = rover.followPlannedPath()) != RUNNING || phase == STOPPING) {
      return missionAfter(FOLLOW, result);
    }
    if ((result = rover.updateMap()) != RUNNING || phase == STOPPING) {
      return missionAfter(MAP, result);
    }
    result = rover.monitorEnvironment();
    return result == RUNNING ? RUNNING : missionAfter(MONITOR, result);
  }

  private Status missionAfter(int action, Status result) {
    if (result != RUNNING && end(action, result) == FAILURE) {
      return FAILURE;
    }
    return missionFrom(action << 1, MISSION);
  }

  /** While any of the three runs, those that do not have succeeded, and are not due. */
  private Status missionFrom(int first, int due) {
    for (int left = due & -first; left != 0; left &= left - 1) {
      int action = left & -left;
      if (phase == STOPPING || ((state & action) == 0 && !start(action, RECOVER))) {
        return FAILURE;
      }
      Status result =
          switch (action) {
            case FOLLOW -> rover.followPlannedPath();
            case MAP -> rover.updateMap();
            default -> rover.monitorEnvironment();
          };
      if (result != RUNNING && end(action, result) == FAILURE) {
        return FAILURE;
      }
    }
    return (state & MISSION) != 0 ? RUNNING : SUCCESS;
  }

  private Status recover(Rover rover) {
    if (phase == STOPPING) {
      return FAILURE;
    }
    Status result;
    if ((state & RELOCALIZE) == 0) {
      state |= ROTATE;
      if ((result = rover.rotateInPlace()) == RUNNING) {
        return RUNNING;
      }
      if (end(ROTATE, result) == FAILURE || phase == STOPPING) {
        return FAILURE;
      }
      state |= RELOCALIZE;
    }
    result = rover.attemptRelocalization();
    return result == RUNNING ? RUNNING : end(RELOCALIZE, result);
  }

  /** False if a halt hook asked the tree to stop. */
  private boolean start(int action, int later) {
    if ((state & later) != 0) {
      haltActions(later);
      if (phase == STOPPING) {
        return false;
      }
    }
    state |= action;
    return true;
  }

  private Status end(int action, Status result) {
    if (result == null) {
      throw new TickException("An action returned null");
    }
    state &= ~action;
    return result;
  }

  /** Ends a tick in which something changed. */
  private Status settle(Status result) {
    if (result == RUNNING && phase != STOPPING) {
      int branch = firstBranch(state);
      haltActions(ALL & ~branch);
      if (phase != STOPPING) {

        return RUNNING;
      }
    }
    haltActions(ALL);
    state = 0;
    succeeded = result == SUCCESS && phase != STOPPING;
    return succeeded ? SUCCESS : FAILURE;
  }

  private static int firstBranch(int state) {
    int first = Integer.lowestOneBit(state & ALL);
    if ((first & MISSION) != 0) {
      return MISSION;
    }
    return (first & RECOVER) != 0 ? RECOVER : first;
  }

  /** Strikes each action off before its hook, so that a call after a throw carries on behind it. */
  private void haltActions(int actions) {
    int running = state & actions;
    if ((running & STOP) != 0) {
      state &= ~STOP;
      rover.haltEmergencyStop();
    }
    if ((running & RETURN) != 0) {
      state &= ~RETURN;
      rover.haltReturnToChargingStation();
    }
    if ((running & FOLLOW) != 0) {
      state &= ~FOLLOW;
      rover.haltFollowPlannedPath();
    }
    if ((running & MAP) != 0) {
      state &= ~MAP;
      rover.haltUpdateMap();
    }
    if ((running & MONITOR) != 0) {
      state &= ~MONITOR;
      rover.haltMonitorEnvironment();
    }
    if ((running & ROTATE) != 0) {
      state &= ~ROTATE;
      rover.haltRotateInPlace();
    }
    if ((running & RELOCALIZE) != 0) {
      state &= ~RELOCALIZE;
      rover.haltAttemptRelocalization();
    }
  }

  private RuntimeException abort(Throwable first) {
    while ((state & ALL) != 0) {
      try {
        haltActions(ALL);
      } catch (Throwable later) {
        if (later != first) {
          first.addSuppressed(later);
        }
      }
    }
    state = 0;
    succeeded = false;
    phase = IDLE;
    if (first instanceof Error error) {
      throw error;
    }
    return first instanceof RuntimeException unchecked
        ? unchecked
        : new TickException("A leaf threw " + first, first);
  }

  private static RuntimeException reentered() {
    return new TickException("A leaf called its tree");
  }

  @Override
  public Status status() {
    if (state != 0) {
      return RUNNING;
    }
    return succeeded ? SUCCESS : FAILURE;
  }

  @Override
  public void halt() {
    if (phase != IDLE) {
      throw reentered();
    }
    if (state != 0) {
      phase = BUSY;
      try {
        settle(FAILURE);
      } catch (Throwable thrown) {
        throw abort(thrown);
      }
      phase = IDLE;
    }
  }

  @Override
  public void requestHalt() {
    if (phase == IDLE) {
      halt();
    } else {
      phase = STOPPING;
    }
  }

  @Override
  public void reset() {
    halt();
  }
}
