package dev.espalier.processor.xml;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.xml.TreeFiles;
import dev.espalier.compiler.internal.xml.XmlFile;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.compiler.internal.xml.XmlRelease;
import dev.espalier.runtime.ManualClock;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files as people save them, where they are found, and what happens when they change. */
class XmlFilesTest {
  private static final String TREE =
      "<root BTCPP_format='4'>\n<BehaviorTree ID='Main'>\n<Say text='é < 3 && a&amp;b'/></BehaviorTree></root>";

  @TempDir Path folder;

  private static XmlNode top(byte[] bytes) {
    return new TreeFiles(XmlFile.parse(Path.of("tree.xml"), bytes), List.of(), XmlRelease.UNSTATED)
        .outline("")
        .children()
        .get(0);
  }

  private static String refusal(Runnable reading) {
    Finding finding = assertThrows(Rejection.class, reading::run).finding();
    return finding.origin() + " " + finding.text();
  }

  @Test
  void everyEncodingAndLineEndingReadsTheSame() {
    Map<String, String> starts =
        Map.of(
            "UTF-8", "\uFEFF",
            "UTF-16LE", "\uFEFF",
            "UTF-16BE", "\uFEFF<?xml version='1.0' encoding='UTF-16'?>",
            "UTF-32BE", "<?xml version='1.0' encoding='ISO-10646-UCS-4'?>",
            "ISO-8859-1", "<?xml version='1.0' encoding='ISO-8859-1'?>",
            "windows-1252", "<?xml version='1.0' encoding='Windows-1252'?>");
    starts.forEach(
        (encoding, start) -> {
          for (String ending : List.of("\n", "\r\n", "\r")) {
            XmlNode say =
                top((start + TREE.replace("\n", ending)).getBytes(Charset.forName(encoding)));
            assertEquals(Map.of("text", "é < 3 && a&b"), say.attributes(), encoding);
            assertEquals(3, say.origin().line());
          }
        });
  }

  @Test
  void bytesOfAnotherEncodingAreRefusedAtTheirLine() {
    assertTrue(
        refusal(() -> top(TREE.getBytes(StandardCharsets.ISO_8859_1)))
            .startsWith("tree.xml:3 This line is not valid UTF-8"));
  }

  @Test
  void aFileOverEightMegabytesIsRefused() {
    assertTrue(refusal(() -> top(new byte[(8 << 20) + 1])).contains("larger than 8 MB"));
  }

  @Test
  void subtreesThatMultiplyAreRefusedBeforeTheyAreExpanded() {
    String doubling =
        IntStream.range(0, 60)
            .mapToObj(
                i ->
                    "<Sequence><SubTree ID='T%d'/><SubTree ID='T%1$d'/></Sequence> == T%1$d =="
                        .formatted(i))
            .collect(Collectors.joining("", "", "<Work/>"));
    assertTrue(
        refusal(() -> top(XmlProject.xml(doubling).getBytes(StandardCharsets.UTF_8)))
            .contains("more than 20,000 nodes"));
    String deep = "<Inverter>".repeat(100_000) + "<Work/>" + "</Inverter>".repeat(100_000);
    assertTrue(
        refusal(() -> top(XmlProject.xml(deep).getBytes(StandardCharsets.UTF_8)))
            .contains("more than 256 levels"));
  }

  @Test
  void theLimitsOfTheJdksParserDoNotComeBeforeOurs() {
    String text = "&amp;".repeat(150_000);
    String xml =
        "<root note='"
            + text
            + "'>"
            + "<Inverter>".repeat(190)
            + "</Inverter>".repeat(190)
            + "</root>";

    XmlFile file = XmlFile.parse(Path.of("deep.xml"), xml.getBytes(StandardCharsets.UTF_8));

    assertEquals("&".repeat(150_000), file.root().attributes().get("note"));
  }

  @Test
  void aCycleOfIncludesIsNamed() {
    XmlProject project = new XmlProject(folder);
    Path first = project.file("a.xml", "<root><include path='sub/b.xml'/></root>");
    project.file("sub/b.xml", "<root>\n<include path='../a.xml'/></root>");
    assertTrue(
        refusal(() -> new TreeFiles(XmlFile.read(first), List.of(), XmlRelease.UNSTATED))
            .startsWith("b.xml:2 A file includes itself: a.xml -> b.xml -> a.xml"));
  }

  @Test
  void filesAreFoundAmongResourcesAndInFoldersAndAChangeToAnyIsNoticed() throws Exception {
    XmlProject project = new XmlProject(folder);
    String subtree =
        "<root BTCPP_format='4'><BehaviorTree ID='%s'><Say text='%1$s'/></BehaviorTree></root>";
    List<Path> files =
        List.of(
            project.file(
                "src/main/resources/trees/main.xml",
                "<root BTCPP_format='4'><include path='parts/one.xml'/><BehaviorTree ID='Main'><Sequence><SubTree ID='One'/><SubTree ID='Two'/></Sequence></BehaviorTree></root>"),
            project.file("src/main/resources/trees/parts/one.xml", subtree.formatted("One")),
            project.file("src/main/java/bots/more/two.xml", subtree.formatted("Two")));
    project.file("src/main/java/bots/more/broken.xml", "<root><unclosed></root>");
    project.source(
        "R",
        "@XmlTree(value = \"Nav\", file = \"trees/main.xml\", with = \"more\") @XmlTree(file = \"more/two.xml\")",
        "");
    assertEquals(Map.of(), project.compile());
    assertTrue(
        folder.resolve("target/classes/bots/R.class").toFile().lastModified()
            < folder.resolve("src/main/java/bots/R.java").toFile().lastModified(),
        "Maven recompiles a class that is older than its source");

    Bot robot = project.robot("R");
    project.tree("Nav", robot, new ManualClock()).tick();
    project.tree("RTree", robot, new ManualClock()).tick();
    assertEquals(List.of("One", "Two", "Two"), robot.log);

    // A program that has been built never looks at its source.
    for (Path file : files) {
      Files.writeString(file, "edited");
    }
    project.reload();
    Bot later = project.robot("R");
    project.tree("Nav", later, new ManualClock()).tick();
    assertEquals(List.of("One", "Two"), later.log);
  }
}
