package dev.espalier.processor.diagnostics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class GeneratedSourceTest {
  private static final String HOSTILE = "\\\"); */ \\n \\\\u000a $L \\u2028 gr\\u00f6\\u00dfe \\\\";

  private static final String PROGRAM =
      """
      public class Rover {
        String heard;
        @Action Status drive() { return RUNNING; }

        @BehaviorTree
        static Node<Rover> tree(TreeBuilder<Rover> bt) {
          return bt.reactiveFallback("%1$s")
              .child(bt.sequence("class").condition(r -> r.heard != null).action(Rover::drive))
              .child(bt.sequence("all").action(r -> r.heard = "%1$s").action(Rover::drive));
        }

        public static boolean hearsTheSameText() {
          Rover rover = new Rover();
          new RoverTree(rover).tick();
          return rover.heard.equals("%1$s");
        }
      }
      """
          .formatted(HOSTILE);

  @Test
  void labelsAndStringsStayText() throws ReflectiveOperationException {
    Build build = Build.of(PROGRAM, "--release", "8", "-Xlint:all,-options", "-Werror");

    assertEquals(true, build.load(0, "Rover").getMethod("hearsTheSameText").invoke(null));
  }

  @Test
  void theSameInputGivesTheSameBytes() {
    assertEquals(
        Build.of(PROGRAM, "-proc:only").generated(0, "RoverTree.java"),
        Build.of(PROGRAM, "-proc:only").generated(0, "RoverTree.java"));
  }

  @Test
  void commentsPointAtTheSource() {
    assertTrue(
        Build.of(PROGRAM, "-proc:only")
            .generated(0, "RoverTree.java")
            .contains("// sequence \"class\" (Rover.java:9)"));
  }
}
