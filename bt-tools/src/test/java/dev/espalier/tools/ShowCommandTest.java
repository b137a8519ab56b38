package dev.espalier.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class ShowCommandTest {
  private static final String CLASSES = "target/test-classes";

  @TempDir Path folder;

  private static String show(String format) {
    Run run = Run.of("show", "CartUntraced", "-cp", CLASSES, "--format", format);
    assertEquals("", run.err());
    return run.out();
  }

  @Test
  void drawsACompiledTreeThoughItIsNotTraced() {
    assertEquals(
        """
        CartUntraced
        reactiveSequence safety
        ├─ condition isSafe
        └─ reactiveFallback %s
           ├─ sequence recharge
           │  ├─ condition batteryBelow(20)
           │  ├─ condition hasDock
           │  └─ action charge
           └─ parallel
              ├─ timeout(5 s)
              │  └─ action drive
              └─ action scan
        """
            .formatted(Cart.ODD),
        show("text").replaceAll(" +\\[Cart.java:\\d+]", ""));
  }

  @Test
  void drawsAnXmlFileWithItsSubtreesAndPorts() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.xml"),
            """
            <root BTCPP_format="4">
              <BehaviorTree ID="Main">
                <Sequence name="two&#10;lines"><Condition ID="IsUp"/><SubTree ID="Trip"/></Sequence>
              </BehaviorTree>
              <BehaviorTree ID="Trip"><Action ID="Go" name="home" to="{dock}"/></BehaviorTree>
            </root>
            """);
    assertEquals(
        new Run(
            0,
            """
            Main
            Sequence two lines  [a.xml:3]
            ├─ condition IsUp  [a.xml:3]
            └─ subtree Trip  [a.xml:3]
               └─ action home(Go, to={dock})  [a.xml:5]
            """,
            ""),
        Run.of("show", file));
  }

  @Test
  void labelsStayTextInMermaid() {
    String drawing = show("mermaid");
    String label =
        drawing.lines().filter(line -> line.contains("script")).findFirst().orElseThrow();
    assertTrue(label.matches(" {2}n9\\[\"([\\p{L}\\d ]|#\\d+;)+<br>reactiveFallback\"]"), label);
    assertTrue(
        Pattern.compile("#(\\d+);")
            .matcher(label)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1)))))
            .contains(Cart.ODD));
    assertEquals(10, drawing.lines().filter(line -> line.contains("-->")).count());
  }

  @Test
  void labelsStayTextInDot() {
    assertTrue(
        show("dot")
            .contains(
                "n9 [label=\"</script><img src=x onerror=alert(1)> \\\"q\\\" \\\\N &amp;amp; `b`"));
  }

  @Test
  void labelsStayTextInSvg() throws Exception {
    Document svg =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(show("svg"))));
    assertEquals(11, svg.getElementsByTagName("g").getLength());
    assertEquals(0, svg.getElementsByTagName("img").getLength());
    assertTrue(svg.getDocumentElement().getTextContent().contains(Cart.ODD));
  }

  @Test
  void namesWhatItCannotFind() {
    Run file = Run.of("show", folder.resolve("absent.xml"));
    assertTrue(file.code() == 1 && file.err().contains("absent.xml"), file::toString);
    Run type = Run.of("show", "CartErand", "-cp", CLASSES);
    assertTrue(type.code() == 1 && type.err().contains("CartErrand"), type::toString);
  }
}
