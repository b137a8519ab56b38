package dev.espalier.processor.semantics;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.espalier.annotations.Handover;
import dev.espalier.processor.harness.Compilation;
import dev.espalier.processor.oracle.ConformanceCase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Replays the recorded traces on trees that are compiled from each case's XML. */
class XmlConformanceTest {
  private static final int CASES_PER_BUILD = 100;

  @TempDir Path folder;

  @Test
  void treesFromXmlGiveEveryTrace() throws IOException {
    List<ConformanceCase> cases = ConformanceCase.all();
    assertEquals(698, cases.size());
    for (int from = 0; from < cases.size(); from += CASES_PER_BUILD) {
      compileAndReplay(cases.subList(from, Math.min(from + CASES_PER_BUILD, cases.size())));
    }
  }

  private void compileAndReplay(List<ConformanceCase> cases) throws IOException {
    StringBuilder annotations = new StringBuilder();
    Set<String> leaves = new TreeSet<>();
    for (int i = 0; i < cases.size(); i++) {
      Path file = Files.writeString(folder.resolve(i + ".xml"), cases.get(i).xml());
      leaves.addAll(cases.get(i).script().keySet());
      for (Handover order : orders(cases.get(i))) {
        annotations.append(
            "@XmlTree(value = \"T%d%s\", file = \"%s\", handover = Handover.%2$s, writtenFor = Release.NAV2_LYRICAL)\n"
                .formatted(i, order, file.toString().replace('\\', '/')));
      }
    }
    String robot =
        "%s public static class Leaves { final StubRobot p; public Leaves(StubRobot p) { this.p = p; }\n%s}\n"
            .formatted(
                annotations,
                leaves.stream().map(XmlConformanceTest::leaf).collect(Collectors.joining()));
    Compilation build = TreeClasses.holder(robot);
    for (int i = 0; i < cases.size(); i++) {
      for (Handover order : orders(cases.get(i))) {
        Class<?> tree = TreeClasses.load(build, "T" + i + order);
        ConformanceTest.replay(
            cases.get(i),
            order,
            (world, clock, seed) ->
                TreeClasses.create(tree, robot(build, new StubRobot(world)), clock));
      }
    }
  }

  /** The order matters only to reactive nodes. */
  private static List<Handover> orders(ConformanceCase each) {
    return each.xml().contains("Reactive")
        ? List.of(Handover.values())
        : List.of(Handover.HALT_FIRST);
  }

  private static String leaf(String name) {
    String source =
        switch (name.charAt(0)) {
          case 'c' -> "@Condition boolean #() { return p.test(\"#\"); }";
          case 'i' -> "@Action boolean #() { return p.instant(\"#\"); }";
          default ->
              """
              @Action Status #() { return p.action("#"); }
              @OnStart("#") void start#() { p.onStart("#"); }
              @OnHalt("#") void halt#() { p.onHalt("#"); }
              """;
        };
    return source.replace("#", name);
  }

  private static Object robot(Compilation build, StubRobot stub) {
    try {
      return TreeClasses.load(build, "Holder$Leaves")
          .getConstructor(StubRobot.class)
          .newInstance(stub);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }
}
