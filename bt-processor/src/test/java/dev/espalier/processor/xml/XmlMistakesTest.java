package dev.espalier.processor.xml;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each tree gets exactly the one message that it names, with its code, its line and its cause. */
class XmlMistakesTest {
  @TestFactory
  Stream<DynamicTest> mistakes(@TempDir Path folder) throws IOException {
    return messages("mistakes.txt", "error", folder);
  }

  @TestFactory
  Stream<DynamicTest> warnings(@TempDir Path folder) throws IOException {
    return messages("warnings.txt", "warning", folder);
  }

  private static Stream<DynamicTest> messages(String resource, String field, Path folder)
      throws IOException {
    List<Cases> cases = Cases.read(resource);
    Map<String, List<String>> messages = Cases.project(cases, folder).compile();
    return IntStream.range(0, cases.size())
        .mapToObj(
            i ->
                DynamicTest.dynamicTest(
                    cases.get(i).title(),
                    () ->
                        expect(
                            cases.get(i).field(field), messages.getOrDefault("R" + i, List.of()))));
  }

  private static void expect(String wanted, List<String> found) {
    assertEquals(wanted.isEmpty() ? 0 : 1, found.size(), found.toString());
    String message =
        String.join("", found)
            .replaceFirst(" R\\d+\\.xml:(\\d+):\\d+:", " line $1:")
            .replaceAll("\\s+", " ");
    for (String part : wanted.split(" \\.\\.\\. ")) {
      assertTrue(message.contains(part), message);
    }
  }
}
