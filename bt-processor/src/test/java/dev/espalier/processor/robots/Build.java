package dev.espalier.processor.robots;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** One run of javac over files on disk. */
record Build(Path output, List<Diagnostic<? extends JavaFileObject>> diagnostics) {
  static Build of(Path sources, Path output, List<Path> libraries, Processor... processors)
      throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    String classPath =
        Stream.concat(
                libraries.stream().map(Path::toString),
                Stream.of(System.getProperty("java.class.path")))
            .collect(Collectors.joining(File.pathSeparator));
    List<String> options =
        List.of(
            "-Xlint:all,-processing",
            "-cp",
            classPath,
            "-d",
            Files.createDirectories(output).toString());
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8)) {
      JavaCompiler.CompilationTask task =
          javac.getTask(
              null,
              files,
              diagnostics,
              options,
              null,
              files.getJavaFileObjectsFromPaths(javaFiles(sources)));
      task.setProcessors(List.of(processors));
      task.call();
    }
    return new Build(output, diagnostics.getDiagnostics());
  }

  static List<Path> javaFiles(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(".java")).sorted().toList();
    }
  }

  List<Diagnostic<? extends JavaFileObject>> errors() {
    return diagnostics.stream()
        .filter(message -> message.getKind() == Diagnostic.Kind.ERROR)
        .toList();
  }
}
