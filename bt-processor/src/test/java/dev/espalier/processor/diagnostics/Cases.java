package dev.espalier.processor.diagnostics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.espalier.processor.harness.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Snippets with the one message that each must get, or none. They are compiled together. */
public final class Cases {
  private record Case(String snippet, String code, String at, List<String> words) {
    String name() {
      return snippet.substring(Math.max(0, snippet.length() - 120));
    }
  }

  private final List<Case> cases = new ArrayList<>();

  public Cases quiet(String... snippets) {
    Stream.of(snippets).forEach(snippet -> cases.add(new Case(snippet, null, null, List.of())));
    return this;
  }

  /** The message must point where the source goes on with {@code at}, and hold the words. */
  public Cases gets(String code, String at, String snippet, String... words) {
    cases.add(new Case(snippet, code, at, List.of(words)));
    return this;
  }

  public Stream<DynamicTest> tests() {
    // Apart, because an error anywhere would keep javac from checking the quiet ones.
    return Stream.of(true, false)
        .map(quiet -> cases.stream().filter(one -> (one.code() == null) == quiet).toList())
        .filter(group -> !group.isEmpty())
        .flatMap(
            group -> {
              ProgramBatch build = Programs.build(group.stream().map(Case::snippet).toList());
              return IntStream.range(0, group.size())
                  .mapToObj(
                      i -> dynamicTest(group.get(i).name(), () -> check(group.get(i), build, i)));
            });
  }

  private static void check(Case expected, ProgramBatch build, int program) {
    if (expected.code() == null) {
      assertEquals(List.of(), build.messages(program));
      return;
    }
    Message message = build.only(program);
    String context = "at: " + message.rest() + "\n" + message;
    assertEquals(expected.code(), message.code(), context);
    assertTrue(message.rest().startsWith(expected.at()), context);
    expected.words().forEach(words -> assertTrue(message.text().contains(words), context));
  }
}
