package dev.espalier.processor.meaning;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.processor.EspalierProcessor;
import dev.espalier.processor.harness.Compilation;
import dev.espalier.processor.harness.Javac;
import dev.espalier.processor.harness.Message;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.annotation.processing.Processor;

/**
 * Many small programs that share their classes. Each is one line in every file, so that a message
 * tells which program it is about.
 */
final class OneLinePrograms {
  private static final String IMPORTS =
      "import static dev.espalier.runtime.Status.*; import dev.espalier.annotations.*; "
          + "import dev.espalier.dsl.*; import dev.espalier.runtime.*; import java.util.*; ";

  /** For each class, its text without the closing brace. */
  private final Map<String, String> heads;

  /** For each program, its line in some of the classes. */
  final Map<Integer, Map<String, String>> programs = new TreeMap<>();

  OneLinePrograms(Map<String, String> heads) {
    this.heads = heads;
  }

  /** For a longer search than this, pass -Despalier.seeds=N. */
  static IntStream seeds(int byDefault) {
    return IntStream.rangeClosed(1, Integer.getInteger("espalier.seeds", byDefault));
  }

  Compilation compile(Processor... processors) {
    return javac().processors(processors).compile();
  }

  /** Compiles with the sources that an earlier run has generated, after an edit to them. */
  Compilation compileWith(Compilation earlier, UnaryOperator<String> edit) {
    Javac javac = javac().processors();
    earlier.generatedSources().forEach((name, text) -> javac.source(name, edit.apply(text)));
    return javac.compile();
  }

  private Javac javac() {
    Javac javac = new Javac().options("-nowarn");
    heads.forEach(
        (name, head) -> {
          StringBuilder text = new StringBuilder("package " + name.split("\\.")[0] + "; ");
          text.append(IMPORTS).append(head.replace('\n', ' ')).append('\n');
          for (int program = 0;
              program <= programs.keySet().stream().reduce(0, Math::max);
              program++) {
            text.append(programs.getOrDefault(program, Map.of()).getOrDefault(name, ""))
                .append('\n');
          }
          javac.source(name, text + "}");
        });
    return javac;
  }

  /** Takes out the programs that have errors, until none is left, and gives each one's first. */
  private Compilation compileWhatPasses(
      Supplier<Processor[]> processors, Map<Integer, String> errors) {
    while (true) {
      Compilation compilation = compile(processors.get());
      if (compilation.errors().isEmpty()) {
        return compilation;
      }
      Map<Integer, String> found = new TreeMap<>();
      for (Message error : compilation.errors()) {
        // The proof of a condition may point into a method that all programs share.
        Matcher named = Pattern.compile("condition \"test(\\d+)").matcher(error.text());
        int program = named.find() ? Integer.parseInt(named.group(1)) : (int) error.line() - 2;
        String className = error.file().replace(".java", "").replace('/', '.');
        assertTrue(programs.containsKey(program) && heads.containsKey(className), error::toString);
        found.putIfAbsent(program, error.text() + "\n" + text(program));
      }
      errors.putAll(found);
      programs.keySet().removeAll(found.keySet());
    }
  }

  /** Takes out the programs that the processor refuses, and gives each one's first error. */
  Compilation keepAccepted(Map<Integer, String> refusals) {
    return compileWhatPasses(() -> new Processor[] {new EspalierProcessor()}, refusals);
  }

  /** Takes out the programs that are not Java. */
  Compilation keepValid() {
    return compileWhatPasses(() -> new Processor[0], new HashMap<>());
  }

  String text(int program) {
    return String.join("\n", programs.get(program).values());
  }
}
