package dev.espalier.processor.xml;

import dev.espalier.processor.harness.Compilation;
import dev.espalier.processor.harness.Javac;
import dev.espalier.processor.harness.Message;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.NanoClock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Robots and their XML files on disk, laid out as for Maven. */
final class XmlProject {
  final Path folder;
  private final List<Path> sources = new ArrayList<>();
  private Compilation compilation;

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
    Javac javac = new Javac().options("--release", "8", "-Xlint:all,-options,-processing,-path");
    for (Path source : sources) {
      javac.files(source);
    }
    compilation = javac.outputTo(folder.resolve("target/classes")).compile();
    Map<String, List<String>> errors = new TreeMap<>();
    for (Message message : compilation.messages()) {
      String file = message.file().replaceAll(".*[/\\\\]|\\.java", "");
      errors.computeIfAbsent(file, key -> new ArrayList<>()).add(message.text());
    }
    return errors;
  }

  /** As in a new run of the program. */
  void reload() {
    compilation.reload();
  }

  Bot robot(String name) throws ReflectiveOperationException {
    return (Bot) compilation.load("bots." + name).getConstructor().newInstance();
  }

  Behavior tree(String name, Bot robot, NanoClock clock) throws ReflectiveOperationException {
    try {
      return (Behavior)
          compilation
              .load("bots." + name)
              .getConstructor(robot.getClass(), NanoClock.class)
              .newInstance(robot, clock);
    } catch (InvocationTargetException e) {
      throw (RuntimeException) e.getCause();
    }
  }
}
