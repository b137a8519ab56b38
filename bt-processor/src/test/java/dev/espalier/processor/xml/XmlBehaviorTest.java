package dev.espalier.processor.xml;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.TickException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the trees in behavior.txt. */
class XmlBehaviorTest {
  @TestFactory
  Stream<DynamicTest> behavior(@TempDir Path folder) throws IOException {
    List<Cases> cases = Cases.read("behavior.txt");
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
