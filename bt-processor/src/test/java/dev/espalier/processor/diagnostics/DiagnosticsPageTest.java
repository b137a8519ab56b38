package dev.espalier.processor.diagnostics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.espalier.compiler.internal.finding.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Compiles the examples of docs/diagnostics.md. */
class DiagnosticsPageTest {
  private final Map<String, List<String>> examples = new LinkedHashMap<>();

  DiagnosticsPageTest() {
    Stream.of(Programs.PAGE.split("\n### "))
        .skip(1)
        .forEach(
            entry -> examples.put(entry.lines().findFirst().orElseThrow(), Programs.blocks(entry)));
  }

  @Test
  void everyCodeHasAnEntry() {
    assertEquals(
        List.of(),
        Stream.of(Problem.values())
            .filter(problem -> problem != Problem.INTERNAL_ERROR)
            .map(Problem::code)
            .filter(
                code ->
                    !examples.containsKey(code) && !Programs.PAGE.contains("| `" + code + "` |"))
            .toList());
  }

  @TestFactory
  Stream<DynamicTest> wrongExamplesGetTheirOneMessageAtTheCaret() {
    List<String> codes = List.copyOf(examples.keySet());
    var build = Programs.build(examples.values().stream().map(pair -> pair.get(0)).toList());
    return IntStream.range(0, codes.size())
        .mapToObj(
            i ->
                dynamicTest(
                    codes.get(i),
                    () -> {
                      var message = build.only(i);
                      List<String> lines = examples.get(codes.get(i)).get(0).lines().toList();
                      int caret =
                          IntStream.range(0, lines.size())
                              .filter(line -> lines.get(line).matches("// *\\^"))
                              .findFirst()
                              .orElseThrow();
                      assertEquals(
                          codes.get(i) + " at " + caret + ":" + lines.get(caret).length(),
                          message.code() + " at " + message.line() + ":" + message.column(),
                          message.text());
                      assertTrue(message.text().contains("\nfix: "), message.text());
                    }));
  }

  @Test
  void rightExamplesCompileInSilence() {
    var build = Programs.build(examples.values().stream().map(pair -> pair.get(1)).toList());
    assertEquals(
        List.of(),
        IntStream.range(0, examples.size())
            .boxed()
            .flatMap(i -> build.messages(i).stream())
            .toList());
  }

  @Test
  void eachWarningIsSilencedByItsOwnCodeAlone() {
    List<String> warnings =
        Stream.of(Problem.values())
            .filter(Problem::isWarning)
            .map(Problem::code)
            .filter(examples::containsKey)
            .toList();
    var build =
        ProgramBatch.of(
            warnings.stream()
                .flatMap(
                    code ->
                        Stream.of(code, "Other")
                            .map(
                                key ->
                                    Programs.rover(examples.get(code).get(0))
                                        .replace(
                                            "class Rover",
                                            "@SuppressWarnings(\"espalier:"
                                                + key
                                                + "\") class Rover")))
                .toList(),
            "-proc:only");
    for (int i = 0; i < warnings.size(); i++) {
      assertEquals(List.of(), build.codes(2 * i));
      assertEquals(List.of(warnings.get(i)), build.codes(2 * i + 1));
    }
  }
}
