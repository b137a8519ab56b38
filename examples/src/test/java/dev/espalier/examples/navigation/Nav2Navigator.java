package dev.espalier.examples.navigation;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.Condition;
import dev.espalier.annotations.NodeId;
import dev.espalier.annotations.NodeState;
import dev.espalier.annotations.OnEnd;
import dev.espalier.annotations.OnStart;
import dev.espalier.annotations.Port;
import dev.espalier.runtime.IntKey;
import dev.espalier.runtime.Key;
import dev.espalier.runtime.Status;

/** The nodes of Navigation2's own default tree, with all their ports, over the example's robot. */
public class Nav2Navigator {
  private static final int NO_VALID_PATH = 208;

  public final int goal = Floor.GOAL;
  final Navigator base = new Navigator();
  int waits;

  @Action
  public void progressCheckerSelector(
      Key<String> selectedProgressChecker, String defaultProgressChecker, String topicName) {
    selectedProgressChecker.set(defaultProgressChecker);
  }

  @Action
  public void goalCheckerSelector(
      Key<String> selectedGoalChecker, String defaultGoalChecker, String topicName) {
    selectedGoalChecker.set(defaultGoalChecker);
  }

  @Action
  public void pathHandlerSelector(
      Key<String> selectedPathHandler, String defaultPathHandler, String topicName) {
    selectedPathHandler.set(defaultPathHandler);
  }

  @Action
  public void controllerSelector(
      Key<String> selectedController, String defaultController, String topicName) {
    selectedController.set(defaultController);
  }

  @Action
  public void plannerSelector(
      Key<String> selectedPlanner, String defaultPlanner, String topicName) {
    selectedPlanner.set(defaultPlanner);
  }

  @Condition
  @NodeId({"GoalUpdated", "GlobalUpdatedGoal"})
  public boolean isGoalUpdated() {
    return false;
  }

  @Condition
  public boolean isGoalNearby(
      @Port(optional = true) Route path, double proximityThreshold, double maxRobotPoseSearchDist) {
    return path != null && path.steps[base.floor.robot] < proximityThreshold;
  }

  @Action
  public void truncatePathLocal(
      Route inputPath, Key<Route> outputPath, double distanceForward, double distanceBackward) {
    outputPath.set(inputPath);
  }

  @Condition
  public boolean validatePath(Route path) {
    return path.steps[base.floor.robot] != Route.UNREACHABLE;
  }

  @Action
  public boolean computePathToPose(
      int goal, Key<Route> path, String plannerId, IntKey errorCodeId, Key<String> errorMsg) {
    boolean found = plannerId.equals("GridBased") && base.computePathToPose(goal, path);
    errorCodeId.set(found ? 0 : NO_VALID_PATH);
    return found;
  }

  @Condition
  public boolean wouldAPlannerRecoveryHelp(int errorCode) {
    return errorCode == NO_VALID_PATH;
  }

  @Action
  public Status followPath(
      Route path,
      String controllerId,
      IntKey errorCodeId,
      Key<String> errorMsg,
      Key<String> trackingFeedback) {
    return base.followPath(path, errorCodeId);
  }

  @Action
  public void clearEntireCostmap(String serviceName) {
    if (serviceName.startsWith("global")) {
      base.clearEntireCostmap();
    }
  }

  @OnStart("spin")
  public void startSpin(
      double spinDist, IntKey errorCodeId, Key<String> errorMsg, Navigator.Motion motion) {
    base.startSpin(spinDist, motion);
  }

  @Action
  public Status spin(
      double spinDist,
      IntKey errorCodeId,
      Key<String> errorMsg,
      @NodeState Navigator.Motion motion) {
    return base.move(motion);
  }

  @Action
  @NodeId("Wait")
  public void pause(double waitDuration, IntKey errorCodeId, Key<String> errorMsg) {
    waits++;
    // This tree's RoundRobin fails after BackUp whatever that gives, so help has to come earlier.
    base.floor.backOff();
  }

  @Action
  public void backUp(
      double backupDist,
      double backupSpeed,
      IntKey errorCodeId,
      Key<String> errorMsg,
      @NodeState Navigator.Motion motion) {
    base.startBackUp(backupDist, motion);
  }

  @Condition
  public boolean wouldAControllerRecoveryHelp(
      @Port(optional = true, defaultValue = "0") int errorCode) {
    return base.wouldAControllerRecoveryHelp(errorCode);
  }

  @OnEnd({"followPath", "spin"})
  public void stopWheels() {
    base.stopWheels();
  }
}
