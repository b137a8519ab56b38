package dev.espalier.processor.diagnostics;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import dev.espalier.processor.EspalierProcessor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/**
 * Compiles many small programs in one run of javac, each in a package of its own, and sorts the
 * messages by program.
 */
public final class Build {
  static final String IMPORTS =
      "import static dev.espalier.runtime.Status.*; import static java.util.concurrent.TimeUnit.*; import dev.espalier.annotations.*; "
          + "import dev.espalier.dsl.*; import dev.espalier.runtime.*; import java.nio.file.*; import java.util.*; import java.util.concurrent.*; ";

  /** A message; {@code rest} is its line of source from the caret on. */
  public record Message(String code, String text, long line, long column, String rest) {
    @Override
    public String toString() {
      return line + ":" + column + " " + text;
    }
  }

  private final List<String> programs;
  private final Compilation compilation;

  private Build(List<String> programs, Compiler compiler) {
    this.programs = programs;
    compilation =
        compiler.compile(
            IntStream.range(0, programs.size())
                .mapToObj(i -> JavaFileObjects.forSourceString("p" + i + ".Rover", source(i)))
                .toList());
  }

  /** Each program is the text of Rover.java after its imports, which share its first line. */
  public static Build of(List<String> programs, String... options) {
    return new Build(
        programs,
        Compiler.javac()
            .withProcessors(new EspalierProcessor())
            .withOptions(
                Stream.concat(
                        Stream.of("-Xmaxerrs", "100000", "-Xmaxwarns", "100000"),
                        Stream.of(options))
                    .toList()));
  }

  public static Build of(String program, String... options) {
    return of(List.of(program), options);
  }

  private String source(int program) {
    return "package p" + program + "; " + IMPORTS + "\n" + programs.get(program);
  }

  /** Lines count from 1 in the program's own text. */
  public List<Message> messages(int program) {
    List<String> lines = source(program).lines().toList();
    return compilation.diagnostics().stream()
        .filter(diagnostic -> diagnostic.getKind() != Diagnostic.Kind.NOTE)
        .filter(
            diagnostic ->
                diagnostic.getSource() == null
                    || diagnostic.getSource().getName().matches("(.*/)?p" + program + "/.*"))
        .map(
            diagnostic -> {
              String text =
                  diagnostic.getMessage(Locale.ROOT).replace("\n  ", "\n").replace("\n  ", "\n");
              boolean isOwn =
                  diagnostic.getSource() != null
                      && diagnostic.getSource().getName().endsWith("/Rover.java")
                      && diagnostic.getLineNumber() > 0;
              return new Message(
                  text.startsWith("[") ? text.substring(1, text.indexOf(']')) : "javac",
                  text,
                  diagnostic.getLineNumber() - 1,
                  diagnostic.getColumnNumber(),
                  isOwn
                      ? lines
                          .get((int) diagnostic.getLineNumber() - 1)
                          .substring((int) diagnostic.getColumnNumber() - 1)
                      : "");
            })
        .toList();
  }

  public List<String> codes(int program) {
    return messages(program).stream().map(Message::code).toList();
  }

  /** The one message of a program. */
  public Message only(int program) {
    assertEquals(1, messages(program).size(), () -> messages(program).toString());
    return messages(program).get(0);
  }

  public String generated(int program, String file) {
    try {
      return compilation
          .generatedFile(StandardLocation.SOURCE_OUTPUT, "p" + program, file)
          .orElseThrow()
          .getCharContent(true)
          .toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A class of a build without errors. */
  public Class<?> load(int program, String name) throws ClassNotFoundException {
    assertEquals(List.of(), compilation.errors());
    return classesOf(compilation).loadClass("p" + program + "." + name);
  }

  /** A new loader for the classes that a compilation has written. */
  public static ClassLoader classesOf(Compilation compilation) {
    return new ClassLoader(Build.class.getClassLoader()) {
      @Override
      protected Class<?> findClass(String wanted) throws ClassNotFoundException {
        JavaFileObject file =
            compilation
                .generatedFile(StandardLocation.CLASS_OUTPUT, wanted.replace('.', '/') + ".class")
                .orElseThrow(() -> new ClassNotFoundException(wanted));
        try (var in = file.openInputStream()) {
          byte[] bytes = in.readAllBytes();
          return defineClass(wanted, bytes, 0, bytes.length);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    };
  }
}
