package dev.espalier.benchmarks.rover;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.espalier.runtime.Behavior;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

class FootprintTest {
  private static final int INSTANCE_BYTES = 32;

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
}
