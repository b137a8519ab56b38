package dev.espalier.examples.navigation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.NanoClock;
import dev.espalier.runtime.Status;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NavigatorTest {
  private static final Path REAL_TREES =
      Path.of(System.getProperty("espalier.realTrees", "../../shared/real-trees"));

  private final ManualClock clock = new ManualClock();

  @Test
  void replansAndRecoversWithoutAllocating() {
    Navigator robot = new Navigator();
    NavTree tree = new NavTree(robot, clock);
    tree.setGoal(Floor.GOAL);

    assertArrives(robot, tree);
    assertEquals(List.of(1, 1, 1), List.of(robot.clearings, robot.spins, robot.retreats));
    assertEquals(Navigator.NO_PROGRESS, tree.getDriveError());
    assertEquals(0, bytesOfARun(robot, tree));
  }

  @Test
  void soDoesTheDefaultTreeOfNavigation2(@TempDir Path folder) throws Exception {
    assumeTrue(Files.isDirectory(REAL_TREES), "No real trees at " + REAL_TREES.toAbsolutePath());
    try (Stream<Path> files = Files.walk(REAL_TREES)) {
      Files.copy(
          files
              .filter(file -> file.endsWith("navigate_to_pose_w_replanning_and_recovery.xml"))
              .findFirst()
              .orElseThrow(),
          folder.resolve("real.xml"));
    }
    Path source =
        Files.writeString(
            folder.resolve("Real.java"),
            "import dev.espalier.annotations.*;"
                + " @XmlTree(file = \"real.xml\", writtenFor = Release.NAV2_LYRICAL)"
                + " public class Real extends "
                + Nav2Navigator.class.getName()
                + " {}");
    assertEquals(
        0,
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                null,
                "-processor",
                "dev.espalier.processor.EspalierProcessor",
                "-d",
                folder.toString(),
                source.toString()));
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      Nav2Navigator robot = (Nav2Navigator) loader.loadClass("Real").getConstructor().newInstance();
      Behavior tree =
          (Behavior)
              loader
                  .loadClass("RealTree")
                  .getConstructor(robot.getClass(), NanoClock.class)
                  .newInstance(robot, clock);

      assertArrives(robot.base, tree);
      // One clearing is for the planner, and one is the first of the four remedies.
      assertEquals(
          List.of(2, 1, 1, 0),
          List.of(robot.base.clearings, robot.base.spins, robot.waits, robot.base.retreats));
      assertEquals(0, bytesOfARun(robot.base, tree));
    }
  }

  private void assertArrives(Navigator robot, Behavior tree) {
    assertEquals(Status.SUCCESS, robot.run(tree, clock));
    assertEquals(Floor.GOAL, robot.floor.robot);
    assertTrue(robot.floor.usedFarDoor, "the first plan led through the near door");
    assertTrue(
        robot.plans > 4 && robot.plans < robot.floor.ticks / 8,
        robot.plans + " plans in " + robot.floor.ticks + " ticks");
    assertFalse(robot.wheelsTurn);
  }

  /** The least of a few runs, since the JIT allocates on this thread now and then. */
  private long bytesOfARun(Navigator robot, Behavior tree) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int run = 0; run < 5; run++) {
      tree.reset();
      long before = threads.getCurrentThreadAllocatedBytes();
      Status result = robot.run(tree, clock);
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
      assertEquals(Status.SUCCESS, result);
    }
    return least;
  }
}
