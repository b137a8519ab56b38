package dev.espalier.processor.diagnostics;

import static com.google.testing.compile.JavaFileObjects.forSourceString;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import dev.espalier.processor.EspalierProcessor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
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

  @Test
  void namesakesInAPackageCalledRobotAreNotTakenForTheField() {
    Compilation compilation =
        Compiler.javac()
            .withProcessors(new EspalierProcessor())
            .withOptions("-Xlint:all", "-Werror")
            .compile(
                forSourceString("robot.arm.Mode", "package robot.arm; public enum Mode { SLOW }"),
                forSourceString(
                    "robot.base.Mode",
                    "package robot.base; public enum Mode { FAST; public static boolean isOn() { return true; } }"),
                forSourceString(
                    "robot.Rover",
                    "package robot; "
                        + Build.IMPORTS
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
                        """));
    assertEquals(List.of(), compilation.diagnostics());
  }

  @Test
  void aFolderThatCannotBeWrittenIsNoInternalError(@TempDir Path folder) throws IOException {
    Path source = Files.writeString(folder.resolve("Rover.java"), Build.IMPORTS + PROGRAM);
    Files.writeString(folder.resolve("META-INF"), "in the way");
    ByteArrayOutputStream messages = new ByteArrayOutputStream();

    ToolProvider.getSystemJavaCompiler()
        .run(
            null,
            messages,
            messages,
            "-processor",
            EspalierProcessor.class.getName(),
            "-d",
            folder.toString(),
            source.toString());

    assertTrue(
        messages
            .toString(UTF_8)
            .contains(
                "Rover.java:6: error: [CannotWrite] The compiler could not write META-INF/espalier/RoverTree."),
        messages.toString(UTF_8));
  }
}
