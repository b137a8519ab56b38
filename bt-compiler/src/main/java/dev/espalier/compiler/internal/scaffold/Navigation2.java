package dev.espalier.compiler.internal.scaffold;

import static dev.espalier.compiler.internal.xml.XmlNames.words;

import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.NodeModel;
import dev.espalier.compiler.internal.xml.NodeModel.Direction;
import dev.espalier.compiler.internal.xml.NodeModel.PortModel;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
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

  /** For one of its nodes: the given model with its missing types, or one from these places. */
  static Optional<NodeModel> model(List<XmlNode> places, Optional<NodeModel> given) {
    String id = places.get(0).id();
    if (Stream.of(CONDITIONS, INSTANT_ACTIONS, LONG).noneMatch(ids -> ids.contains(id))) {
      return given;
    }
    NodeModel model = given.orElseGet(() -> untypedModel(id, places));
    List<PortModel> ports = model.ports().stream().map(Navigation2::typed).toList();
    return Optional.of(new NodeModel(model.category(), id, ports));
  }

  private static NodeModel untypedModel(String id, List<XmlNode> places) {
    Set<String> names = new LinkedHashSet<>();
    places.forEach(place -> names.addAll(place.ports().keySet()));
    List<PortModel> ports = new ArrayList<>();
    for (String name : names) {
      boolean isOutput = OUTPUT.matcher(id + "." + name).matches();
      ports.add(new PortModel(name, isOutput ? Direction.OUTPUT : Direction.INPUT, "", ""));
    }
    return new NodeModel(CONDITIONS.contains(id) ? "Condition" : "Action", id, ports);
  }

  private static PortModel typed(PortModel port) {
    String type = port.type().isEmpty() ? type(port.name()) : port.type();
    return new PortModel(port.name(), port.direction(), type, port.defaultValue());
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
}
