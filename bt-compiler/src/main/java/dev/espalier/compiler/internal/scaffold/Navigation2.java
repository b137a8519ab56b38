package dev.espalier.compiler.internal.scaffold;

import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.NodeModel;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What is known of Navigation2's own nodes, for a tree that uses them. */
final class Navigation2 {
  private static final Set<String> CONDITIONS =
      words(
          """
          AreErrorCodesPresent ArePosesNear DistanceTraveled GlobalUpdatedGoal GoalReached
          GoalUpdated InitialPoseReceived IsBatteryCharging IsBatteryLow IsGoalNearby IsPathValid
          IsStuck IsWithinPathTrackingBounds PathExpiringTimer TimeExpired TransformAvailable
          WouldAControllerRecoveryHelp WouldAPlannerRecoveryHelp WouldARouteRecoveryHelp
          WouldASmootherRecoveryHelp
          """);

  private static final Set<String> INSTANT_ACTIONS =
      words(
          """
          AppendGoalPoseToGoals ConcatenatePaths ControllerSelector ExtractRouteNodesAsGoals
          GetCurrentPose GetNextFewGoals GetPoseFromPath GoalCheckerSelector PathHandlerSelector
          PlannerSelector ProgressCheckerSelector RemovePassedGoals SmootherSelector TruncatePath
          TruncatePathLocal
          """);

  /** The others that have keys among their ports. */
  private static final Set<String> LONG =
      words(
          """
          AssistedTeleop BackUp CheckPoseOccupancy ClearCostmapAroundPose ComputeAndTrackRoute
          ComputePathThroughPoses ComputePathToPose ComputeRoute DriveOnHeading FollowObject
          FollowPath GoalUpdater NavigateThroughPoses NavigateToPose PathLongerOnApproach
          RemoveInCollisionGoals SmoothPath Spin ValidatePath Wait
          """);

  /** Those that came with Lyrical. */
  private static final Set<String> NEWEST =
      words(
          """
          CancelFollowObject CheckPoseOccupancy CheckStopStatus FollowObject IsGoalNearby
          IsWithinPathTrackingBounds NonblockingSequence PathHandlerSelector PauseResumeController
          PersistentSequence ToggleCollisionMonitor ValidatePath
          """);

  /** It is matched against a node's ID, a dot and the name of a port. */
  private static final Pattern OUTPUT =
      Pattern.compile(
          """
          \\w+\\.( (selected|output|current|last|next|smoothed)_\\w+ | error_code_id | error_msg
                | (planning|total_elapsed)_time | (execution|smoothing)_duration
                | collision_poses | rerouted | was_completed )
          | Compute\\w+\\.(path|route) | ExtractRouteNodesAsGoals\\.goals
          | GetPoseFromPath\\.pose | FollowPath\\.tracking_feedback
          """,
          Pattern.COMMENTS);

  private Navigation2() {}

  /** Names such as Wait and Spin are too common to tell. */
  static boolean isUsedBy(List<XmlNode> nodes) {
    return nodes.stream()
        .anyMatch(
            node ->
                node.builtin().filter(Builtin::isFromNavigation2).isPresent()
                    || node.id().matches("ComputePath(ToPose|ThroughPoses)|ClearEntireCostmap"));
  }

  static boolean isLyrical(List<XmlNode> nodes) {
    return nodes.stream().anyMatch(node -> NEWEST.contains(node.id()));
  }

  static boolean isInstant(String id) {
    return INSTANT_ACTIONS.contains(id);
  }

  /**
   * For one of its nodes: the given model with the types that it lacks, or else one of these
   * places.
   */
  static Optional<NodeModel> model(List<XmlNode> places, Optional<NodeModel> given) {
    String id = places.get(0).id();
    if (Stream.of(CONDITIONS, INSTANT_ACTIONS, LONG).noneMatch(ids -> ids.contains(id))) {
      return given;
    } else if (given.isPresent()) {
      return given.map(
          model ->
              new NodeModel(
                  model.category(), id, model.ports().stream().map(Navigation2::typed).toList()));
    }
    return Optional.of(
        new NodeModel(
            CONDITIONS.contains(id) ? "Condition" : "Action",
            id,
            places.stream()
                .flatMap(place -> place.ports().keySet().stream())
                .distinct()
                .map(port -> port(id, port))
                .toList()));
  }

  private static NodeModel.PortModel typed(NodeModel.PortModel port) {
    return port.type().isEmpty()
        ? new NodeModel.PortModel(
            port.name(), port.direction(), type(port.name()), port.defaultValue())
        : port;
  }

  private static NodeModel.PortModel port(String id, String name) {
    boolean isOutput = OUTPUT.matcher(id + "." + name).matches();
    return new NodeModel.PortModel(
        name, isOutput ? NodeModel.Direction.OUTPUT : NodeModel.Direction.INPUT, type(name), "");
  }

  /** Empty where the use has to tell. */
  private static String type(String port) {
    if (port.matches("error_code(_id)?")) {
      return "uint16_t";
    } else if (port.matches("(input_|output_|(un)?smoothed_)?path")) {
      return "Path";
    }
    return port.matches("(input_|output_)?goal|(current_|goal_)?pose|start") ? "PoseStamped" : "";
  }

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+", -1));
  }
}
