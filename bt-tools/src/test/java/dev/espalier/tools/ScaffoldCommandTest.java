package dev.espalier.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.TickException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScaffoldCommandTest {
  private static final String TREE =
      """
      <root BTCPP_format="4"><BehaviorTree ID="Main"><Sequence>
        <Plan goal="{goal}" path="{path}" tolerance="0.5" start="1;2;3"/>
        <IsNear path="{path}" metres="2" label="a &quot;b&quot; \\u000a é"/>
        <Guard mode="{mode}" _skipIf="mode == 3"><Wait for="1"/></Guard>
        <Log text="{path}"/><Log text="{mode}"/><Log text="hello"/><log text="1"/>
        <SubTree ID="Part" _autoremap="true"/><SubTree ID="Closed"/>
        <RoundRobin turns="2"><toString/></RoundRobin>
      </Sequence></BehaviorTree>
      <BehaviorTree ID="Closed"><Wait for="{never}" _skipIf="@mode > LIMIT"/></BehaviorTree>
      <TreeNodesModel><Action ID="Plan">
        <input_port name="goal" type="geometry_msgs::msg::PoseStamped_&lt;std::allocator&lt;void&gt; &gt;"/>
        <input_port name="start" type="geometry_msgs::msg::PoseStamped"/>
        <output_port name="path" type="std::vector&lt;double, std::allocator&lt;double&gt; &gt;"/>
        <input_port name="tolerance" type="float"/><input_port name="tries" type="uint8_t" default="3"/>
      </Action></TreeNodesModel></root>
      """;

  @TempDir Path folder;

  @Test
  void writesAClassWhoseTreeCompilesAndWhoseMethodsThrow() throws Exception {
    Path home = Files.createDirectories(folder.resolve("src/main/java/my/bots"));
    Path tree = Files.writeString(home.resolve("tree.xml"), TREE);
    Path parts = Files.createDirectories(folder.resolve("parts"));
    Files.writeString(
        parts.resolve("part.xml"),
        "<root BTCPP_format='4'><BehaviorTree ID='Part'><Wait for='2'/></BehaviorTree></root>");

    assertTrue(
        Run.of("scaffold", tree, "--class", "Robot")
            .err()
            .contains("tree.xml:6: [UnknownTree] No file defines the tree \"Part\""));
    assertEquals("", Run.of("scaffold", tree, "--class", "Robot", "--with", parts).err());

    String source = Files.readString(home.resolve("Robot.java")).replaceAll("\\s+", " ");
    for (String part :
        List.of(
            "package my.bots;",
            "Status plan(PoseStamped goal, PoseStamped start, Key<double[]> path, double tolerance, @Port(defaultValue = \"3\") int tries)",
            "@Condition boolean isNear(Key<double[]> path, int metres, String label)",
            "@Control Status guard(Child child, DoubleKey mode)",
            "Status wait_(@Port(optional = true) IntKey for_)",
            "inputs = \"goal\"",
            "static final DoubleKey LIMIT")) {
      assertTrue(source.contains(part), part + " in " + source);
    }
    Path classes = folder.resolve("classes");
    Behavior behavior =
        Compilation.of(classes, List.of(home.resolve("Robot.java"))).construct("my.bots.Robot");
    assertTrue(assertThrows(TickException.class, behavior::tick).getMessage().contains("\"goal\""));

    Run export = Run.of("export", "RobotTree", "-cp", classes);
    assertTrue(
        export.out().contains("<output_port name=\"path\" type=\"std::vector&lt;double&gt;\"/>"),
        export.out());
    assertTrue(export.out().contains("<BehaviorTree ID=\"Part\">"), export.out());
    assertTrue(
        Run.of("export", "Other", "-cp", classes).err().contains("There are: my.bots.RobotTree."));
  }

  @Test
  void aStubThrowsAndAnExistingClassIsKept() throws Exception {
    Path tree =
        Files.writeString(
            folder.resolve("tree.xml"), "<root><BehaviorTree><OpenDoor/></BehaviorTree></root>");
    assertEquals(0, Run.of("scaffold", tree, "--class", "Robot").code());
    Path source = folder.resolve("Robot.java");
    Behavior behavior =
        Compilation.of(folder.resolve("classes"), List.of(source)).construct("Robot");
    assertEquals(
        "openDoor is not written yet",
        assertThrows(UnsupportedOperationException.class, behavior::tick).getMessage());

    Files.writeString(source, "mine");
    assertEquals(1, Run.of("scaffold", tree, "--class", "Robot").code());
    assertEquals("mine", Files.readString(source));
  }

  @Test
  void knowsTheNodesOfNavigation2AndStatesItsGuessOfTheRelease() throws Exception {
    String navigation =
        """
        <root %s><BehaviorTree ID="Main"><RecoveryNode>
          <PipelineSequence>
            <PlannerSelector selected_planner="{planner}"/>
            <ComputePathToPose goal="{goal}" path="{path}" planner_id="{planner}"/>
            <ReactiveSequence><TransformAvailable child="{frame}"/>
              <FollowPath path="{path}" error_code_id="{code}" selected_frame="{frame}"/></ReactiveSequence>
          </PipelineSequence>
          <RoundRobin><WouldAControllerRecoveryHelp error_code="{code}"/><GoalUpdated/>%s</RoundRobin>
        </RecoveryNode></BehaviorTree></root>
        """;
    Path jazzy =
        Files.writeString(folder.resolve("a.xml"), navigation.formatted("BTCPP_format='4'", ""));
    Path humble = Files.writeString(folder.resolve("b.xml"), navigation.formatted("", ""));
    Path lyrical =
        Files.writeString(
            folder.resolve("c.xml"), navigation.formatted("BTCPP_format='4'", "<ValidatePath/>"));

    assertTrue(
        Run.of("scaffold", jazzy, "--class", "Jazzy").out().contains("taken for NAV2_JAZZY"));
    Run.of("scaffold", humble, "--class", "Humble");
    Run.of("scaffold", lyrical, "--class", "Lyrical");
    Run.of("scaffold", jazzy, "--class", "Told", "--written-for", "NAV2_LYRICAL");

    Map<String, String> releases =
        Map.of("Jazzy", "JAZZY", "Humble", "HUMBLE", "Lyrical", "LYRICAL", "Told", "LYRICAL");
    for (Map.Entry<String, String> robot : releases.entrySet()) {
      String source =
          Files.readString(folder.resolve(robot.getKey() + ".java")).replaceAll("\\s+", " ");
      for (String part :
          List.of(
              "writtenFor = Release.NAV2_" + robot.getValue(),
              "inputs = \"goal\"",
              "@Action boolean plannerSelector(Key<String> selectedPlanner)",
              "@Action Status computePathToPose(PoseStamped goal, Key<Path> path, String plannerId)",
              "@Action Status followPath(Path path, IntKey errorCodeId, Key<String> selectedFrame)",
              "@Condition boolean transformAvailable(@Port(optional = true) String child)",
              "@Condition boolean wouldAControllerRecoveryHelp(@Port(optional = true) IntKey errorCode)",
              "@Condition boolean goalUpdated()")) {
        assertTrue(source.contains(part), part + " in " + source);
      }
    }
    Path classes = folder.resolve("classes");
    List<Path> sources =
        releases.keySet().stream().map(name -> folder.resolve(name + ".java")).toList();
    assertEquals(List.of(), Compilation.of(classes, sources).errors());
    assertTrue(Run.of("export", "HumbleTree", "-cp", classes).out().contains("BTCPP_format=\"3\""));
  }
}
