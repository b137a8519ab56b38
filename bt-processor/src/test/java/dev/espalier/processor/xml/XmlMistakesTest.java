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

/** Each tree in mistakes.txt gets exactly one error, with its code, its line and its cause. */
class XmlMistakesTest {
  @TestFactory
  Stream<DynamicTest> mistakes(@TempDir Path folder) throws IOException {
    List<Cases> cases = Cases.read("mistakes.txt");
    Map<String, List<String>> errors = Cases.project(cases, folder).compile();
    return IntStream.range(0, cases.size())
        .mapToObj(
            i ->
                DynamicTest.dynamicTest(
                    cases.get(i).title(),
                    () -> {
                      List<String> found = errors.getOrDefault("R" + i, List.of());
                      assertEquals(1, found.size(), found.toString());
                      String message =
                          found
                              .get(0)
                              .replaceFirst(" R\\d+\\.xml:(\\d+):\\d+:", " line $1:")
                              .replaceAll("\\s+", " ");
                      for (String part : cases.get(i).field("error").split(" \\.\\.\\. ")) {
                        assertTrue(message.contains(part), message);
                      }
                    }));
  }
}
