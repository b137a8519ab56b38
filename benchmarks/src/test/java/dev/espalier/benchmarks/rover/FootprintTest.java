package dev.espalier.benchmarks.rover;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import dev.espalier.annotations.Action;
import dev.espalier.runtime.Behavior;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class FootprintTest {
  private static final int INSTANCE_BYTES = 32;
  private static final int CLASS_BYTES = 6400;
  private static final int JAR_BYTES = 48 * 1024;

  @Test
  void aRoversTreeIsOneSmallObject() {
    var threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    var rover = new Rover();
    var trees = new Behavior[10_000];
    trees[0] = new GeneratedRover(rover);

    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < trees.length; i++) {
      trees[i] = new GeneratedRover(rover);
    }
    long each = (threads.getCurrentThreadAllocatedBytes() - before) / trees.length;

    assertTrue(each > 0 && each <= INSTANCE_BYTES, each + " bytes");
  }

  @Test
  void theRoversClassIsSmall() throws IOException {
    try (InputStream file = Rover.class.getResourceAsStream("GeneratedRover.class")) {
      int bytes = file.readAllBytes().length;

      assertTrue(bytes <= CLASS_BYTES, bytes + " bytes, with debug information");
    }
  }

  @Test
  void theJarsThatARobotNeedsAreSmall() throws Exception {
    long bytes = 0;
    for (Class<?> member : List.of(Action.class, Behavior.class)) {
      Path jar = Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI());
      assumeTrue(Files.isRegularFile(jar), "There are no jars before the package phase.");
      bytes += Files.size(jar);
    }

    assertTrue(bytes <= JAR_BYTES, bytes + " bytes");
  }
}
