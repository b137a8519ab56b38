package dev.espalier.processor.xml;

import dev.espalier.processor.EspalierProcessor;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.NanoClock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Sources and XML files on disk, laid out as for Maven, and one run of javac over them. */
final class XmlProject {
  final Path folder;
  private final List<Path> sources = new ArrayList<>();
  private ClassLoader loader;

  /** Whether the robots that are added from now on get warnings. */
  boolean warns;

  XmlProject(Path folder) {
    this.folder = folder;
    file("pom.xml", "<project/>");
  }

  /** A whole file for a body, which may go on to open further trees with {@code == ID ==}. */
  static String xml(String body) {
    return body.startsWith("<root")
        ? body
        : "<root BTCPP_format='4' main_tree_to_execute='Main'>\n<BehaviorTree ID='Main'>\n"
            + body.replaceAll("== (\\w+) ==", "</BehaviorTree><BehaviorTree ID='$1'>")
            + "\n</BehaviorTree></root>";
  }

  Path file(String path, String text) {
    try {
      Path file = folder.resolve(path);
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Adds a robot that extends {@link Bot}, and beside it the tree {@code nameTree}. */
  void robot(String name, String attributes, String members, String body) {
    file("src/main/java/bots/" + name + ".xml", xml(body));
    source(
        name,
        "@XmlTree(file = \""
            + name
            + ".xml\""
            + (attributes.isEmpty() ? "" : ", " + attributes)
            + ")",
        members);
  }

  void source(String name, String annotations, String members) {
    sources.add(
        file(
            "src/main/java/bots/" + name + ".java",
            """
            package bots;
            import dev.espalier.annotations.*;
            import dev.espalier.dsl.*;
            import dev.espalier.runtime.*;
            %s %s
            public class %s extends dev.espalier.processor.xml.Bot { %s }
            """
                .formatted(
                    annotations, warns ? "" : "@SuppressWarnings(\"espalier\")", name, members)));
  }

  /**
   * The errors, by the class that they are reported at. Generated code must pass as Java 8 without
   * a warning.
   */
  Map<String, List<String>> compile() throws IOException {
    Path classes = Files.createDirectories(folder.resolve("target/classes"));
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    List<String> options =
        List.of(
            "--release", "8", "-Xlint:all,-options,-processing,-path", "-d", classes.toString());
    try (var files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
      var task =
          javac.getTask(
              null, files, diagnostics, options, null, files.getJavaFileObjectsFromPaths(sources));
      task.setProcessors(List.of(new EspalierProcessor()));
      task.call();
    }
    reload();
    Map<String, List<String>> errors = new TreeMap<>();
    for (var message : diagnostics.getDiagnostics()) {
      String file =
          message.getSource() == null
              ? ""
              : message.getSource().getName().replaceAll(".*[/\\\\]|\\.java", "");
      errors.computeIfAbsent(file, key -> new ArrayList<>()).add(message.getMessage(Locale.ROOT));
    }
    return errors;
  }

  /** As in a new run of the program. */
  void reload() throws IOException {
    loader =
        new URLClassLoader(
            new URL[] {folder.resolve("target/classes").toUri().toURL()},
            getClass().getClassLoader());
  }

  Bot robot(String name) throws ReflectiveOperationException {
    return (Bot) loader.loadClass("bots." + name).getConstructor().newInstance();
  }

  Behavior tree(String name, Bot robot, NanoClock clock) throws ReflectiveOperationException {
    try {
      return (Behavior)
          loader
              .loadClass("bots." + name)
              .getConstructor(robot.getClass(), NanoClock.class)
              .newInstance(robot, clock);
    } catch (InvocationTargetException e) {
      throw (RuntimeException) e.getCause();
    }
  }
}
