package dev.espalier.processor.robots;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.processor.EarlierTreesProcessor;
import dev.espalier.processor.EspalierProcessor;
import dev.espalier.processor.harness.Compilation;
import dev.espalier.processor.harness.Javac;
import dev.espalier.processor.harness.Message;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles some files against the classes of others, as an IDE or a second module does. */
class EarlierBuildsTest {
  private static final String IMPORTS =
      "import dev.espalier.annotations.*; import dev.espalier.dsl.*; import dev.espalier.runtime.*; ";
  private static final String WHEELS =
      "class Wheels { @Action(uses = \"wheels\") Status roll() { return Status.RUNNING; } @Action Status honk() { return Status.SUCCESS; } }";
  private static final String ROUTES =
      "class Routes { static Node<Rover> home(TreeBuilder<Rover> bt) { return bt.action(r -> r.wheels.roll()); } }";

  @TempDir Path folder;

  @BeforeEach
  void buildEverything() throws IOException {
    assertEquals(
        "",
        compile(
            Map.of(
                "Wheels", WHEELS,
                "Routes", ROUTES,
                "Rover",
                    "class Rover { Wheels wheels = new Wheels(); @BehaviorTree static Node<Rover> tree(TreeBuilder<Rover> bt) { return bt.sequence().action(r -> r.wheels.honk()).child(Routes.home(bt)); } }")));
  }

  private Compilation build(Map<String, String> sources) throws IOException {
    Path classes = folder.resolve("classes");
    Path generated = Files.createDirectories(folder.resolve("generated"));
    Javac javac =
        new Javac()
            .processors(new EarlierTreesProcessor(), new EspalierProcessor())
            .options("-implicit:none", "-s", generated.toString())
            .library(classes)
            .outputTo(classes);
    for (Map.Entry<String, String> source : sources.entrySet()) {
      javac.files(
          Files.writeString(
              folder.resolve(source.getKey() + ".java"), IMPORTS + source.getValue()));
    }
    return javac.compile();
  }

  /** All that the compiler says. */
  private String compile(Map<String, String> sources) throws IOException {
    return build(sources).messages().stream()
        .map(Message::toString)
        .collect(Collectors.joining("\n"));
  }

  private void assertSays(String words, String file, String source) throws IOException {
    String said = compile(Map.of(file, source));
    assertTrue(said.contains(words), said);
  }

  @Test
  void aChangedSubtreeIsPointedOut() throws IOException {
    assertSays("[StaleTree] Routes changes", "Routes", ROUTES.replace("roll", "honk"));
  }

  @Test
  void soIsANewHookOrContract() throws IOException {
    assertSays(
        "the trees of Rover",
        "Wheels",
        WHEELS.replace("{ @Action(", "{ @OnEnd(\"roll\") void stop() {} @Action("));
    assertSays("[StaleTree]", "Wheels", WHEELS.replace("\"wheels\"", "\"tracks\""));
    assertSays(
        "[StaleTree]", "Quiet", "class Quiet extends Wheels { @OnEnd(\"roll\") void stop() {} }");
  }

  @Test
  void soIsAnInstantActionThatCanNowRun() throws IOException {
    assertSays("[StaleTree]", "Wheels", WHEELS.replace("Status.SUCCESS", "Status.RUNNING"));
  }

  @Test
  void whatNoTreeDependsOnIsNot() throws IOException {
    assertEquals(
        "",
        compile(
            Map.of(
                "Routes",
                "// Edited\n" + ROUTES,
                "Wheels",
                WHEELS.replace("{ @Action(", "{ @Action void more() {} @Action("))));
    assertEquals(
        "",
        compile(
            Map.of(
                "Quiet",
                "class Quiet extends Wheels { @Action Status roll() { return Status.RUNNING; } }")));
  }

  @Test
  void aTreeOfAnEarlierBuildTellsItsResources() throws IOException {
    String outer =
        "class Outer { RoverTree inner; @Action(uses = \"%s\") Status own() { return Status.RUNNING; } "
            + "@BehaviorTree static Node<Outer> top(TreeBuilder<Outer> bt) { return bt.parallel().behavior(o -> o.inner).action(Outer::own); } }";

    assertEquals("", compile(Map.of("Outer", outer.formatted("lamp"))));
    assertSays("both use \"wheels\"", "Outer", outer.formatted("wheels"));
  }

  @Test
  void andWhichOfThemAreItsRobot() throws IOException {
    compile(
        Map.of(
            "Arm",
            "class Arm { @Action(uses = \"this\") Status move() { return Status.RUNNING; } @BehaviorTree static Node<Arm> tree(TreeBuilder<Arm> bt) { return bt.action(Arm::move); } }"));
    String outer =
        "class Outer { final Arm left = new Arm(), right = new Arm(); final ArmTree inner = new ArmTree(left); "
            + "@BehaviorTree static Node<Outer> top(TreeBuilder<Outer> bt) { return bt.parallel().behavior(o -> o.inner).action(o -> o.%s.move()); } }";

    assertEquals("", compile(Map.of("Outer", outer.formatted("right"))));
    assertSays("[ResourceConflict]", "Outer", outer.formatted("left"));
  }

  @Test
  void aChangedTreeThatAnotherNestsIsPointedOut() throws IOException {
    String inner =
        "class Inner { @Action Status a() { return Status.RUNNING; } @Action(uses = \"x\") Status b() { return Status.RUNNING; } "
            + "@BehaviorTree static Node<Inner> tree(TreeBuilder<Inner> bt) { return bt.action(Inner::a); } }";
    String outer =
        "class Outer { InnerTree inner; @BehaviorTree static Node<Outer> top(TreeBuilder<Outer> bt) { return bt.behavior(o -> o.inner); } }";

    assertEquals("", compile(Map.of("Inner", inner, "Outer", outer)));
    assertSays("the trees of Outer", "Inner", inner.replace("Inner::a", "Inner::b"));
  }

  @Test
  void anInstantActionThatALaterSubclassLetsRunThrows() throws IOException {
    Compilation late =
        build(
            Map.of(
                "Late",
                "public class Late { public static void run() { Rover rover = new Rover(); rover.wheels = new Wheels() { Status honk() { return Status.RUNNING; } }; new RoverTree(rover).tick(); } }"));

    Throwable thrown =
        assertThrows(
                InvocationTargetException.class,
                () -> late.load("Late").getMethod("run").invoke(null))
            .getCause();
    assertTrue(
        thrown.getMessage().startsWith("The action \"honk\" returned RUNNING"), thrown::toString);
  }
}
