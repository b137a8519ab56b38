package dev.espalier.examples.navigation;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.Condition;
import dev.espalier.annotations.NodeState;
import dev.espalier.annotations.OnEnd;
import dev.espalier.annotations.OnStart;
import dev.espalier.annotations.Port;
import dev.espalier.annotations.XmlTree;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.IntKey;
import dev.espalier.runtime.Key;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.Status;

/** A tree in the style of Navigation2's default one, from XML. */
@XmlTree(value = "NavTree", file = "navigate.xml", inputs = "goal")
public class Navigator {
  static final int NO_PROGRESS = 105;

  /** How far one place of a timed motion has come. */
  public static final class Motion {
    int ticksLeft;
  }

  final Floor floor = new Floor();
  private final Route planned = new Route();
  int plans;
  int clearings;
  int spins;
  int retreats;
  boolean wheelsTurn;

  @Action
  public boolean computePathToPose(int goal, Key<Route> path) {
    plans++;
    if (!floor.plan(goal, planned)) {
      path.clear();
      return false;
    }
    path.set(planned);
    return true;
  }

  @Action
  public Status followPath(Route path, IntKey errorCodeId) {
    wheelsTurn = true;
    if (!floor.drive(path)) {
      errorCodeId.set(NO_PROGRESS);
      return FAILURE;
    }
    return path.steps[floor.robot] == 0 ? SUCCESS : RUNNING;
  }

  @Condition
  public boolean wouldAControllerRecoveryHelp(
      @Port(optional = true, defaultValue = "0") int errorCode) {
    return errorCode == NO_PROGRESS;
  }

  @Action
  public void clearEntireCostmap() {
    clearings++;
    floor.clearMap();
  }

  @OnStart("spin")
  public void startSpin(double spinDist, Motion motion) {
    spins++;
    motion.ticksLeft = (int) (spinDist * 10);
  }

  @Action
  public Status spin(double spinDist, @NodeState Motion motion) {
    return move(motion);
  }

  @OnStart("backUp")
  public void startBackUp(double backupDist, Motion motion) {
    retreats++;
    motion.ticksLeft = (int) (backupDist * 40);
    floor.backOff();
  }

  @Action
  public Status backUp(double backupDist, @NodeState Motion motion) {
    return move(motion);
  }

  @OnEnd({"followPath", "spin", "backUp"})
  public void stopWheels() {
    wheelsTurn = false;
  }

  final Status move(Motion motion) {
    wheelsTurn = true;
    return --motion.ticksLeft > 0 ? RUNNING : SUCCESS;
  }

  /** Ticks a tree until it ends, for at most a simulated minute. */
  final Status run(Behavior tree, ManualClock clock) {
    floor.reset();
    while (tree.tick() == RUNNING && floor.ticks < 1200) {
      floor.advance();
      clock.advanceMillis(Floor.TICK_MILLIS);
    }
    return tree.status();
  }

  public static void main(String[] args) {
    Navigator robot = new Navigator();
    ManualClock clock = new ManualClock();
    NavTree tree = new NavTree(robot, clock);
    tree.setGoal(Floor.GOAL);
    System.out.println(
        robot.run(tree, clock)
            + " after "
            + robot.plans
            + " plans and "
            + (robot.spins + robot.retreats)
            + " remedies");
  }
}
