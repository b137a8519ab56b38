package dev.espalier.processor.meaning;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import dev.espalier.processor.EspalierProcessor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/**
 * Many small programs that share their classes. Each is one line in every file, so that a message
 * tells which program it is about.
 */
final class Batch {
  private static final String IMPORTS =
      "import static dev.espalier.runtime.Status.*; import dev.espalier.annotations.*; "
          + "import dev.espalier.dsl.*; import dev.espalier.runtime.*; import java.util.*; ";

  /** For each class, its text without the closing brace. */
  private final Map<String, String> heads;

  /** For each program, its line in some of the classes. */
  final Map<Integer, Map<String, String>> programs = new TreeMap<>();

  Batch(Map<String, String> heads) {
    this.heads = heads;
  }

  /** For a longer search than this, pass -Despalier.seeds=N. */
  static IntStream seeds(int byDefault) {
    return IntStream.rangeClosed(1, Integer.getInteger("espalier.seeds", byDefault));
  }

  Compilation compile(Processor... processors) {
    return compile(new ArrayList<>(), processors);
  }

  /** Compiles with the sources that an earlier run has generated, after an edit to them. */
  Compilation compileWith(Compilation earlier, UnaryOperator<String> edit) throws IOException {
    List<JavaFileObject> files = new ArrayList<>();
    for (JavaFileObject file : earlier.generatedSourceFiles()) {
      String name = file.getName().replaceAll("/SOURCE_OUTPUT/|\\.java", "").replace('/', '.');
      files.add(
          JavaFileObjects.forSourceString(name, edit.apply(file.getCharContent(true).toString())));
    }
    return compile(files);
  }

  private Compilation compile(List<JavaFileObject> files, Processor... processors) {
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
          files.add(JavaFileObjects.forSourceString(name, text + "}"));
        });
    return Compiler.javac()
        .withProcessors(processors)
        .withOptions("-Xmaxerrs", "100000", "-nowarn")
        .compile(files);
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
      for (Diagnostic<? extends JavaFileObject> error : compilation.errors()) {
        // The proof of a condition may point into a method that all programs share.
        Matcher named =
            Pattern.compile("condition \"test(\\d+)").matcher(error.getMessage(Locale.ROOT));
        int program =
            named.find() ? Integer.parseInt(named.group(1)) : (int) error.getLineNumber() - 2;
        assertTrue(
            programs.containsKey(program) && !error.getSource().getName().contains("OUTPUT"),
            error::toString);
        found.putIfAbsent(program, error.getMessage(Locale.ROOT) + "\n" + text(program));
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
