package dev.espalier.processor.semantics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.annotations.Handover;
import dev.espalier.processor.harness.Compilation;
import dev.espalier.processor.oracle.Kind;
import dev.espalier.processor.oracle.RandomTrees;
import dev.espalier.processor.oracle.Spec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exports random builder trees, imports them again, and holds the result to the interpreter. */
class XmlRoundTripTest {
  private static final int TREES = 40;

  /** The others need Java: expressions, loops over items, switches and clean-ups. */
  private static final Set<Kind> IMPORTABLE =
      EnumSet.allOf(Kind.class).stream()
          .filter(
              kind ->
                  !kind.isControl()
                      && !kind.isLoopOverItems()
                      && !kind.name()
                          .matches(
                              ".*_READ|SWITCH.*|PRIORITIES|FAIL_ON|ON_END|BEHAVIOR|ITEM_ACTION"))
          .collect(Collectors.toSet());

  private static final String ROBOT =
      "public static class Robot { final StubRobot stub; public Robot(StubRobot p) { stub = p; } }\n";

  @TempDir Path folder;

  @Test
  void anImportedExportBehavesLikeItsTreeAndExportsTheSameAgain() throws IOException {
    RandomTrees random = new RandomTrees(5, IMPORTABLE);
    List<Spec> trees = IntStream.range(0, TREES).mapToObj(i -> random.tree(4 + i % 20)).toList();
    List<Subject> built =
        Subject.compile(trees).stream()
            .filter(subject -> subject.order() == Handover.HALT_FIRST)
            .toList();
    StringBuilder annotations = new StringBuilder();
    for (Subject subject : built) {
      Path file =
          Files.writeString(
              folder.resolve(subject.className() + ".xml"),
              export(subject.build(), subject.className()));
      annotations.append(
          "@XmlTree(value = \"%s\", file = \"%s\")\n"
              .formatted(subject.className(), file.toString().replace('\\', '/')));
    }
    Compilation imported = TreeClasses.holder(annotations + ROBOT);
    for (Subject subject : built) {
      Class<?> tree = TreeClasses.load(imported, subject.className());
      Subject.Engine engine =
          (world, clock, seed) -> {
            Object robot = robot(imported, new StubRobot(world));
            return subject.spec().holds(Kind::isRandom)
                ? TreeClasses.create(tree, robot, clock, seed)
                : TreeClasses.create(tree, robot, clock);
          };
      for (long seed = 0; seed < 10; seed++) {
        Scenario scenario = new Scenario(seed, 30);
        assertEquals(
            scenario.play(subject.interpreted()).lines(),
            scenario.play(engine).lines(),
            subject.spec() + ", " + scenario);
      }
      assertEquals(
          treesIn(export(subject.build(), subject.className())),
          treesIn(export(imported, subject.className())));
    }
  }

  private static String export(Compilation build, String className) {
    return build.generated("META-INF/espalier/" + TreeClasses.PACKAGE + "." + className + ".xml");
  }

  private static String treesIn(String export) {
    return export.replaceAll("(?s)<TreeNodesModel.*", "");
  }

  private static Object robot(Compilation build, StubRobot stub) {
    try {
      return TreeClasses.load(build, "Holder$Robot")
          .getConstructor(StubRobot.class)
          .newInstance(stub);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void aPartAndAKeptValueAreNamedAsInTheSource() {
    String robot =
        """
        static class Arm { @Action void lift(int height) {} }
        static int height = 2;
        Arm left = new Arm();
        @BehaviorTree("Lift") static Node<Holder> tree(TreeBuilder<Holder> bt) {
          int kept = height;
          return bt.on(r -> r.left, arm -> arm.action(a -> a.lift(kept)));
        }
        """;

    String xml = treesIn(export(TreeClasses.holder(robot), "Lift"));

    assertTrue(xml.contains("<left_lift height=\"{height}\"/>"), xml);
  }

  @Test
  void anExportHoldsWhatBehaviorTreeCppReadsTheSame() {
    String robot =
        """
        static final double FAR = 2.5;
        int laps;
        @Action Status drive(double metres) { return Status.RUNNING; }
        @Action void say(String text) {}
        @BehaviorTree("Tour") static Node<Holder> tree(TreeBuilder<Holder> bt) {
          return bt.roundRobinNoWrap()
              .child(bt.timeout(1200, java.util.concurrent.TimeUnit.MICROSECONDS).action(r -> r.drive(FAR * 2)))
              .child(bt.repeat(r -> r.laps).action(r -> r.drive(FAR)))
              .action(r -> r.say("{laps}"));
        }
        """;

    String xml = treesIn(export(TreeClasses.holder(robot), "Tour"));

    for (String part :
        List.of(
            "<RoundRobin wrap_around=\"false\">",
            "<Timeout msec=\"2\">",
            "<drive metres=\"5.0\"/>",
            "<drive metres=\"2.5\"/>",
            "<Repeat num_cycles=\"{_laps_1}\" _skipIf=\"_laps_1 := laps; false\">",
            "<JavaAction java=")) {
      assertTrue(xml.contains(part), xml);
    }
  }
}
