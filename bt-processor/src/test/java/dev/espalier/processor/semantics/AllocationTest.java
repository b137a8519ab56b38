package dev.espalier.processor.semantics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.espalier.processor.diagnostics.ProgramBatch;
import dev.espalier.processor.oracle.Kind;
import dev.espalier.processor.oracle.RandomTrees;
import dev.espalier.processor.oracle.Spec;
import dev.espalier.runtime.Behavior;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No kind of node allocates, whether it succeeds, fails, is pre-empted or is halted. */
class AllocationTest {
  private static List<Subject> subjects;

  @BeforeAll
  static void compile() {
    RandomTrees random = new RandomTrees(1, EnumSet.of(Kind.HOOKED_ACTION, Kind.ITEM_ACTION));
    List<Spec> trees = new ArrayList<>();
    for (Kind kind : Kind.values()) {
      // The siblings give every tree all three results, and halt the node from within a tick.
      trees.add(
          Spec.parse(
              "reactiveFallback[sequence[c9001, c9002, a9003], reactiveSequence[c9004, %s], %s]"
                  .formatted(random.tree(kind, 4), "sequence[c9005, a9006]")));
    }
    subjects = Subject.compile(trees);
  }

  @Test
  void noKindOfNodeAllocates() {
    for (Subject subject : subjects) {
      String complaint =
          AllocationProbe.complaint(TreeClasses.load(subject.build(), subject.className()));
      assertEquals("", complaint, subject.spec()::toString);
    }
  }

  /** There, no escape analysis can hide an allocation. */
  @Test
  void noKindOfNodeAllocatesWithoutAJit(@TempDir Path folder) throws Exception {
    subjects.get(0).build().saveTo(folder);
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-Xint");
    command.add("-cp");
    command.add(folder + File.pathSeparator + System.getProperty("java.class.path"));
    command.add(AllocationProbe.class.getName());
    subjects.forEach(subject -> command.add(subject.className()));
    Process jvm =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();

    assertEquals(List.of("measured " + subjects.size()), jvm.inputReader().lines().toList());
    assertEquals(0, jvm.waitFor());
  }

  /** The probe warms up first, and so would miss what a JVM makes on the first use of a literal. */
  @Test
  void theFirstEndingOfAnActionAllocatesNothing() throws ReflectiveOperationException {
    String program =
        """
      public class Rover {
        int calls;
        Status step() { return ++calls % 3 == 0 ? SUCCESS : RUNNING; }
        @Action Status lowerTheRareArm() { return step(); }
        @Action Status liftTheRareArm(String how) { return step(); }

        @BehaviorTree
        static Node<Rover> tree(TreeBuilder<Rover> bt) {
          return bt.sequence().action(Rover::lowerTheRareArm).action(r -> r.liftTheRareArm("very gently"));
        }

        public static Behavior create() { return new RoverTree(new Rover()); }
      }
      """;
    var tree =
        (Behavior) ProgramBatch.of(program).load(0, "Rover").getMethod("create").invoke(null);
    var threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    // The first tick asks the test's class loader for the classes that it names.
    tree.tick();
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int tick = 0; tick < 10; tick++) {
      tree.tick();
    }
    long after = threads.getCurrentThreadAllocatedBytes();
    assertEquals(0, after - before);
  }

  @Test
  void theProbeNoticesAnAllocation() {
    Class<?> tree =
        TreeClasses.treeClass(
            StubRobot.class, "bt.condition(r -> r.test(Integer.toString(r.hashCode())))");

    assertTrue(AllocationProbe.complaint(tree).contains("allocated"));
  }
}
