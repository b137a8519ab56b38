package dev.espalier.processor.resolve;

import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** For compilers other than javac: finds a type's file and parses it with the JDK's parser. */
final class ParsingHost implements Host {
  private final ProcessingEnvironment environment;
  private final Map<URI, Optional<SourceFile>> parsed = new HashMap<>();

  ParsingHost(ProcessingEnvironment environment) {
    this.environment = environment;
  }

  @Override
  public Optional<SourceFile> fileOf(TypeElement type) {
    return new SourceSearch(environment, type)
        .find()
        .flatMap(file -> parsed.computeIfAbsent(file.toUri(), uri -> parse(file)));
  }

  private static Optional<SourceFile> parse(JavaFileObject file) {
    // The compiler that runs us reports syntax errors itself.
    JavacTask task =
        (JavacTask)
            ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, ignored -> {}, List.of("-proc:none"), null, List.of(file));
    try {
      return Optional.of(
          new SourceFile(
              task.parse().iterator().next(), Trees.instance(task).getSourcePositions()));
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  @Override
  public boolean print(Diagnostic.Kind kind, String message, Tree tree, SourceFile file) {
    return false;
  }
}
