package dev.espalier.processor.xml;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An export of XML and Java together means the same, or has a node that nothing can load. */
class MixedExportTest {
  private static final String PATROL =
      "static Node<R> patrol(TreeBuilder<R> bt, int laps) {"
          + " return bt.repeat(laps).action(r -> r.count(r.level)); }";

  private static final String AROUND_XML =
      "@BehaviorTree(\"Top\") static Node<R> top(TreeBuilder<R> bt) {"
          + " return bt.sequence().child(bt.xml(\"R.xml\")).action(R::work); }";

  @TempDir Path folder;

  private String export(String tree, String members, String body) throws IOException {
    XmlProject project = new XmlProject(folder);
    project.robot("R", "", members, body);
    assertEquals(Map.of(), project.compile());
    return Files.readString(
            folder.resolve("target/classes/META-INF/espalier/bots." + tree + ".xml"))
        .replaceAll(">\\s+<", "><");
  }

  private static void assertHas(String xml, String... parts) {
    Stream.of(parts).forEach(part -> assertTrue(xml.contains(part), part + " in " + xml));
  }

  @Test
  void eachUseOfASubtreeMethodGetsItsOwnTree() throws IOException {
    assertHas(
        export(
            "RTree",
            PATROL,
            "<Sequence><SubTree ID='Patrol' laps='2'/><SubTree ID='Patrol' laps='3' _skipIf='go'/></Sequence>"),
        "<SubTree ID=\"Patrol\"/><SubTree ID=\"Patrol_\" _skipIf=\"go\"/>",
        "<BehaviorTree ID=\"Patrol\"><Repeat num_cycles=\"2\"><count value=\"{@level}\"/>",
        "<BehaviorTree ID=\"Patrol_\"><Repeat num_cycles=\"3\">");
  }

  @Test
  void onePlaceThatIsBuiltInTwoWaysIsForReadingOnly() throws IOException {
    assertHas(
        export(
            "RTree",
            PATROL,
            "<Sequence><SubTree ID='A' n='2'/><SubTree ID='A' n='3'/></Sequence>"
                + " == A == <SubTree ID='Patrol' laps='{n}'/>"),
        "<BehaviorTree ID=\"A\"><JavaAction java=\"Patrol(..)\"/>");
  }

  @Test
  void nestedXmlIsGivenTheFieldsAndItsOutputsGetBraces() throws IOException {
    assertHas(
        export(
            "Top",
            AROUND_XML,
            "<root><BehaviorTree ID='Main'><Repeat num_cycles='2'><Measure result='level'/></Repeat></BehaviorTree></root>"),
        "<SubTree ID=\"Main\" level=\"{level}\"/>",
        "<EspalierRepeatAtOnce num_cycles=\"2\"><Measure result=\"{level}\"/>");
  }

  @Test
  void globalKeysOfNestedXmlAreForReadingOnly() throws IOException {
    assertHas(
        export("Top", AROUND_XML, "<Measure result='{@n}'/>"),
        "<JavaDecorator java=\"with @ keys of its own\">");
  }

  @Test
  void aNestedSwitchOfFormat3IsForReadingOnly() throws IOException {
    assertHas(
        export(
            "Top",
            AROUND_XML,
            "<root><BehaviorTree ID='Main'><Switch2 variable='{place}' case_1='2.0' case_2='b'>"
                + "<Work/><Work/><Work/></Switch2></BehaviorTree></root>"),
        "<JavaDecorator java=\"by the rules of format 3\">");
  }
}
