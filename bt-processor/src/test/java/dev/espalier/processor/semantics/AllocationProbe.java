package dev.espalier.processor.semantics;

import com.sun.management.ThreadMXBean;
import dev.espalier.processor.oracle.Controls;
import dev.espalier.processor.oracle.Signal;
import dev.espalier.processor.oracle.World;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.Status;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.stream.Stream;

/** Counts the bytes that a tree allocates. It is the tree's world too, and allocates nothing. */
final class AllocationProbe implements World {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final Status[] STATUSES = Status.values();
  private static final int STEPS = 600;

  /** The JIT allocates on our thread now and then. What the tree allocates shows in every round. */
  private static final int ROUNDS = 5;

  private final ManualClock clock = new ManualClock();
  private final int[] outcomes = new int[STATUSES.length];
  private long random;
  private int preEmptions;
  private boolean ticking;

  /** A reset has to make the state of a user's node anew. */
  private boolean hasUsersState;

  private AllocationProbe() {}

  /**
   * Prints a line for each of the named classes that allocates or was not put through its paces.
   */
  public static void main(String[] classNames) throws ClassNotFoundException {
    for (String name : classNames) {
      System.out.print(complaint(Class.forName(TreeClasses.PACKAGE + "." + name)));
    }
    System.out.print("measured " + classNames.length);
  }

  /** Empty if all is well. */
  static String complaint(Class<?> type) {
    AllocationProbe probe = new AllocationProbe();
    Behavior tree = TreeClasses.create(type, new StubRobot(probe), probe.clock);
    probe.hasUsersState =
        Stream.of(type.getDeclaredFields())
            .anyMatch(field -> field.getType() == Controls.Toggle.class);
    // The first round pays for linking.
    probe.bytesOfOneRound(tree);
    long least = Long.MAX_VALUE;
    for (int round = 0; round < ROUNDS && least > 0; round++) {
      least = Math.min(least, probe.bytesOfOneRound(tree));
    }
    if (least > 0) {
      return type.getSimpleName() + " allocated " + least + " bytes\n";
    }
    boolean covered = probe.preEmptions > 0 && Arrays.stream(probe.outcomes).allMatch(n -> n > 0);
    return covered ? "" : type.getSimpleName() + " missed a result or a pre-emption\n";
  }

  private long bytesOfOneRound(Behavior tree) {
    random = 1;
    long before = THREADS.getCurrentThreadAllocatedBytes();
    for (int step = 0; step < STEPS; step++) {
      clock.advanceMillis(next(3));
      ticking = true;
      outcomes[tree.tick().ordinal()]++;
      ticking = false;
      if (next(10) == 0) {
        tree.halt();
      } else if (next(30) == 0 && !hasUsersState) {
        tree.reset();
      }
    }
    return THREADS.getCurrentThreadAllocatedBytes() - before;
  }

  private int next(int bound) {
    random = random * 6364136223846793005L + 1442695040888963407L;
    return (int) ((random >>> 33) % bound);
  }

  @Override
  public boolean test(String name) {
    return next(2) == 0;
  }

  @Override
  public boolean act(String name) {
    return next(2) == 0;
  }

  @Override
  public Status work(String name) {
    return STATUSES[Math.min(next(4), 2)];
  }

  @Override
  public void signal(String name, Signal signal) {
    if (ticking && signal == Signal.HALT) {
      preEmptions++;
    }
  }

  @Override
  public void item(String name, int item) {}

  @Override
  public int read(String name, int bound) {
    return Math.floorMod(clock.nanoTime() / 3_000_000 + name.hashCode(), bound);
  }
}
