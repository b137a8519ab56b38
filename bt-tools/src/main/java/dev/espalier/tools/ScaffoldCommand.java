package dev.espalier.tools;

import dev.espalier.annotations.Release;
import dev.espalier.compiler.Refusal;
import dev.espalier.compiler.XmlFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Writes the robot class for an XML tree. */
@Command(
    name = "scaffold",
    description =
        "Writes a robot class beside an XML tree, with one method for each of its own nodes.")
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class ScaffoldCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "TREE.xml", description = "A BehaviorTree.CPP file.")
  private Path file;

  @Option(
      names = "--class",
      required = true,
      paramLabel = "NAME",
      description =
          "The class, with its package unless that follows from a folder under src/main/java.")
  private String className;

  @Option(
      names = "--tree",
      paramLabel = "ID",
      description = "The tree, if not the file's main one.")
  private String tree = "";

  @Option(
      names = "--with",
      paramLabel = "FILE_OR_FOLDER",
      description = "More subtrees and node models.")
  private List<Path> with = new ArrayList<>();

  @Option(
      names = "--written-for",
      paramLabel = "RELEASE",
      description = "One of ${COMPLETION-CANDIDATES}. By default it is guessed, where it matters.")
  private Release release = Release.UNSTATED;

  @Override
  public Integer call() throws IOException {
    XmlFiles.Robot robot = XmlFiles.scaffold(className, file, tree, with, release.name());
    Path target = file.resolveSibling(robot.simpleName() + ".java");
    if (Files.exists(target)) {
      throw new Refusal(target + " already exists. Move it away, or choose another --class.");
    }
    Files.writeString(target, robot.source(), StandardOpenOption.CREATE_NEW);
    PrintWriter out = spec.commandLine().getOut();
    out.println("Wrote " + target + ". Compiling it makes " + robot.simpleName() + "Tree.");
    if (!robot.release().equals(release.name())) {
      out.println(
          "The file does not state its release, and is taken for %s. If that is wrong, change writtenFor in the class."
              .formatted(robot.release()));
    }
    out.println(
        "Under Gradle, have a change to the XML recompile it: compileJava.inputs.files(fileTree(\"src/main\") { include \"**/*.xml\" })");
    return 0;
  }
}
