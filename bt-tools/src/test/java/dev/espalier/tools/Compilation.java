package dev.espalier.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.espalier.runtime.Behavior;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** One run of javac with the processor, over files on disk. */
record Compilation(Path classes, List<String> errors) {
  static Compilation of(Path classes, List<Path> sources) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    List<String> options =
        List.of(
            "--release",
            "8",
            "-processor",
            "dev.espalier.processor.EspalierProcessor",
            "-Xmaxerrs",
            "500",
            "-d",
            Files.createDirectories(classes).toString());
    try (var files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
      var task =
          javac.getTask(
              null, files, diagnostics, options, null, files.getJavaFileObjectsFromPaths(sources));

      task.call();
    }
    return new Compilation(
        classes,
        diagnostics.getDiagnostics().stream()
            .filter(message -> message.getKind() == Diagnostic.Kind.ERROR)
            .map(Object::toString)
            .toList());
  }

  /** Binds the tree of a scaffolded class to a new robot. */
  Behavior construct(String robot) throws ReflectiveOperationException, IOException {
    assertEquals("", String.join("\n", errors));
    ClassLoader loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
    Class<?> type = loader.loadClass(robot);
    return (Behavior)
        loader
            .loadClass(robot + "Tree")
            .getConstructor(type)
            .newInstance(type.getConstructor().newInstance());
  }
}
