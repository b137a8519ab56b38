package dev.espalier.processor.xml;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TickException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the trees in behavior.txt and library.txt. */
class XmlBehaviorTest {
  @TestFactory
  Stream<DynamicTest> behavior(@TempDir Path folder) throws IOException {
    List<Cases> cases = Cases.read("behavior.txt");
    cases.addAll(Cases.read("library.txt"));
    XmlProject project = Cases.project(cases, folder);
    assertEquals(Map.of(), project.compile());
    return IntStream.range(0, cases.size())
        .mapToObj(
            i ->
                DynamicTest.dynamicTest(
                    cases.get(i).title(),
                    () ->
                        assertEquals(
                            cases.get(i).field("log"), play(project, "R" + i, cases.get(i)))));
  }

  @Test
  void scriptsKeysAndLoopsAllocateNothing(@TempDir Path folder) throws Exception {
    XmlProject project = new XmlProject(folder);
    project.robot(
        "R",
        "",
        "",
        """
    <Sequence _post="t := 'box_' .. n .. ' ' .. w">
      <Measure result="{n}"/><Weigh result="{w}"/><Weigh result="{top_speed}"/><Locate result="{place}"/>
      <Script code="gait = n / 2 > w && place == 'dock' ? FAST_TROT : WALK; level = n - 40"/>
      <Switch2 variable="{place}" case_1="1.5" case_2="2"><Work/><Work/><WasEntryUpdated entry="n"/></Switch2>
      <Script code="digits := '1.5'"/><Sleep msec="0" _skipIf="digits > w || digits == WALK"/>
      <LoopDouble queue="1;2" value="{w}"><Sleep msec="{level}" _while="go"/></LoopDouble>
    </Sequence>
    """);
    assertEquals(Map.of(), project.compile());
    ManualClock clock = new ManualClock();
    Behavior tree = project.tree("RTree", project.robot("R"), clock);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    int successes = 0;
    // The first round links and joins the text, and the JIT allocates on this thread now and then.
    for (int round = 0; round < 5; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int tick = 0; tick < 100; tick++) {
        clock.advanceMillis(1);
        successes += tree.tick() == Status.SUCCESS ? 1 : 0;
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    assertEquals(0, least);
    assertTrue(successes > 50);
  }

  /** It has more keys, literals, timers and nodes of its own than one class can declare. */
  @Test
  void aVeryLargeTreeRunsAndResets(@TempDir Path folder) throws Exception {
    int size = 3_200;
    StringBuilder body =
        new StringBuilder("<Sequence><Announce text='hi'><Tally name='t'/></Announce>");
    List<String> expected = new ArrayList<>(List.of("hi", "t1"));
    for (int i = 0; i < size; i++) {
      body.append(
          "<Script code='k%d := %1$d.5'/><Sleep msec='1'/><Drive top_speed='{k%1$d}' frame='f%1$d'/>\n"
              .formatted(i));
      expected.add(i + ".5 f" + i + " null");
    }
    body.append("<Announce text='bye'><Tally name='t'/></Announce></Sequence>");
    expected.addAll(List.of("bye", "t1"));
    XmlProject project = new XmlProject(folder);
    project.robot("R", "", "", body.toString());
    assertEquals(Map.of(), project.compile());
    Bot robot = project.robot("R");
    ManualClock clock = new ManualClock();
    Behavior tree = project.tree("RTree", robot, clock);

    for (int run = 0; run < 2; run++) {
      int ticks = 1;
      for (; tree.tick() == Status.RUNNING; ticks++) {
        clock.advanceMillis(1);
      }
      assertEquals(size + 1, ticks);
      assertEquals(expected, robot.log);
      robot.log.clear();
      tree.reset();
    }
  }

  @Test
  void theBoundOnCallsCoversLoopsThatDoNotYield(@TempDir Path folder) throws Exception {
    XmlProject project = new XmlProject(folder);
    project.robot(
        "R",
        "",
        "@Action boolean attempt() { log.add(\"attempt\"); return false; }",
        """
        <root><BehaviorTree ID="Main"><Repeat num_cycles="3"><Sequence>
          <ForceSuccess><RetryUntilSuccessful num_attempts="4"><Attempt/></RetryUntilSuccessful></ForceSuccess>
          <Say text="next"/></Sequence></Repeat></BehaviorTree></root>
        """);
    assertEquals(Map.of(), project.compile());
    Bot robot = project.robot("R");
    Behavior tree = project.tree("RTree", robot, new ManualClock());

    assertEquals(Status.SUCCESS, tree.tick());
    assertEquals(15, robot.log.size());
    assertEquals(15, tree.getClass().getField("MAX_LEAF_CALLS_PER_TICK").get(null));
  }

  private static String play(XmlProject project, String name, Cases each)
      throws ReflectiveOperationException {
    Bot robot = project.robot(name);
    ManualClock clock = new ManualClock();
    Behavior tree =
        project.tree(
            each.fields().containsKey("tree") ? name + each.field("tree") : name + "Tree",
            robot,
            clock);
    for (String step : each.fields().getOrDefault("steps", "tick").split(" ")) {
      try {
        switch (step) {
          case "tick" -> robot.log.add(tree.tick().name().substring(0, 1));
          case "halt" -> tree.halt();
          case "reset" -> tree.reset();
          case "flip" -> robot.go = !robot.go;
          case "sense" -> robot.sensor.set(1);
          case "fields" ->
              robot.log.add(
                  robot.level + " " + robot.topSpeed + " " + robot.place + " " + robot.gait);
          case "setGoal" -> tree.getClass().getMethod(step, String.class).invoke(tree, "home");
          case "getResult", "hasResult" ->
              robot.log.add(tree.getClass().getMethod(step).invoke(tree).toString());
          default -> clock.advanceMillis(Long.parseLong(step));
        }
      } catch (TickException e) {
        robot.log.add(e.getMessage().replaceAll("R\\d+\\.xml", "FILE"));
      }
    }
    return String.join(", ", robot.log).replace("\n", "\\n");
  }
}
