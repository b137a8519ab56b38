package dev.espalier.processor.internal.resolve;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** For compilers other than javac: finds a type's file and parses it with the JDK's parser. */
final class ParsingHost implements Host {
  private final ProcessingEnvironment environment;
  private final Map<Path, Optional<SourceFile>> parsed = new HashMap<>();

  ParsingHost(ProcessingEnvironment environment) {
    this.environment = environment;
  }

  @Override
  public Optional<SourceFile> fileOf(TypeElement type) {
    Optional<String> known = Eclipse.textOf(type);
    return new SourceSearch(environment, type)
        .find()
        .or(() -> known.flatMap(text -> Eclipse.fileNameOf(type)).map(Path::of))
        .flatMap(file -> parsed.computeIfAbsent(file, key -> load(file, known)));
  }

  private static Optional<SourceFile> load(Path file, Optional<String> known) {
    return known.or(() -> read(file)).flatMap(text -> parse(file, text));
  }

  /** Text in another encoding counts as missing, because a guess could change a literal. */
  private static Optional<String> read(Path file) {
    try {
      return Optional.of(Files.readString(file));
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  /**
   * A file that the parser does not fully understand counts as missing too. Its own compiler may
   * accept a newer Java, and nothing must be proved from half of it.
   */
  private static Optional<SourceFile> parse(Path file, String text) {
    JavaFileObject source =
        new SimpleJavaFileObject(file.toUri(), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            // Eclipse accepts a byte order mark, and javac does not.
            return text.replaceFirst("^\\uFEFF", "");
          }
        };
    DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    JavacTask task =
        (JavacTask)
            javac.getTask(null, null, problems, List.of("-proc:none"), null, List.of(source));
    try {
      CompilationUnitTree unit = task.parse().iterator().next();
      return problems.getDiagnostics().stream()
              .anyMatch(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
          ? Optional.empty()
          : Optional.of(SourceFile.of(unit, Trees.instance(task).getSourcePositions()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
