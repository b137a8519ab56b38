package dev.espalier.processor.diagnostics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.processor.harness.Compilation;
import dev.espalier.processor.harness.Javac;
import dev.espalier.processor.harness.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
    ProgramBatch build =
        ProgramBatch.of(PROGRAM, "--release", "8", "-Xlint:all,-options", "-Werror");

    assertEquals(true, build.load(0, "Rover").getMethod("hearsTheSameText").invoke(null));
  }

  @Test
  void theSameInputGivesTheSameBytes() {
    assertEquals(
        ProgramBatch.of(PROGRAM, "-proc:only").generated(0, "RoverTree.java"),
        ProgramBatch.of(PROGRAM, "-proc:only").generated(0, "RoverTree.java"));
  }

  @Test
  void commentsPointAtTheSource() {
    assertTrue(
        ProgramBatch.of(PROGRAM, "-proc:only")
            .generated(0, "RoverTree.java")
            .contains("// sequence \"class\" (Rover.java:9)"));
  }

  @Test
  void namesakesInAPackageCalledRobotAreNotTakenForTheField() {
    Compilation compilation =
        new Javac()
            .options("-Xlint:all", "-Werror")
            .source("robot.arm.Mode", "package robot.arm; public enum Mode { SLOW }")
            .source(
                "robot.base.Mode",
                "package robot.base; public enum Mode { FAST; public static boolean isOn() { return true; } }")
            .source(
                "robot.Rover",
                "package robot; "
                    + ProgramBatch.IMPORTS
                    + """
                        public class Rover {
                          @Action void set(Object mode) {}
                          @BehaviorTree
                          static Node<Rover> tree(TreeBuilder<Rover> bt) {
                            return bt.sequence()
                                .action(r -> r.set(robot.arm.Mode.SLOW))
                                .action(r -> r.set(robot.base.Mode.FAST))
                                .action(r -> r.set(robot.base.Mode.class))
                                .condition(r -> robot.base.Mode.isOn());
                          }
                        }
                        """)
            .compile();
    assertEquals(List.of(), compilation.messages());
  }

  @Test
  void aFolderThatCannotBeWrittenIsNoInternalError(@TempDir Path folder) throws IOException {
    Path source = Files.writeString(folder.resolve("Rover.java"), ProgramBatch.IMPORTS + PROGRAM);
    Files.writeString(folder.resolve("META-INF"), "in the way");

    List<Message> errors = new Javac().files(source).outputTo(folder).compile().errors();

    assertTrue(
        errors.stream()
            .anyMatch(
                error ->
                    error.file().endsWith("Rover.java")
                        && error.line() == 6
                        && error
                            .text()
                            .startsWith(
                                "[CannotWrite] The compiler could not write META-INF/espalier/RoverTree.")),
        errors::toString);
  }
}
