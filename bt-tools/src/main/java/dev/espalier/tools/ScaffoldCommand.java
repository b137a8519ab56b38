package dev.espalier.tools;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.emit.JavaText;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.scaffold.Scaffold;
import dev.espalier.compiler.internal.xml.XmlRelease;
import dev.espalier.tools.internal.Refusal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;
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
  private XmlRelease release = XmlRelease.UNSTATED;

  @Override
  public Integer call() throws IOException {
    ClassName name = name();
    Scaffold.Source source;
    try {
      source = Scaffold.source(name, file, tree, with, release);
    } catch (Rejection rejection) {
      throw Refusal.of(rejection.finding());
    }
    Path target = file.resolveSibling(name.simpleName() + ".java");
    if (Files.exists(target)) {
      throw new Refusal(target + " already exists. Move it away, or choose another --class.");
    }
    Files.writeString(target, source.text(), StandardOpenOption.CREATE_NEW);
    spec.commandLine()
        .getOut()
        .println("Wrote " + target + ". Compiling it makes " + name.simpleName() + "Tree.");
    if (source.release() != release) {
      spec.commandLine()
          .getOut()
          .println(
              "The file does not state its release, and is taken for "
                  + source.release()
                  + ". If that is wrong, change writtenFor in the class.");
    }
    spec.commandLine()
        .getOut()
        .println(
            "Under Gradle, have a change to the XML recompile it: compileJava.inputs.files(fileTree(\"src/main\") { include \"**/*.xml\" })");
    return 0;
  }

  private ClassName name() {
    int dot = className.lastIndexOf('.');
    String folder =
        String.valueOf(file.toAbsolutePath().normalize().getParent())
            .replace(File.separatorChar, '/');
    Matcher underSources = Pattern.compile(".*/src/[^/]+/java/(.+)").matcher(folder);
    String home =
        dot >= 0
            ? className.substring(0, dot)
            : underSources.matches() ? underSources.group(1).replace('/', '.') : "";
    String simple = className.substring(dot + 1);
    if (!JavaText.isClassName(simple) || !(home.isEmpty() || SourceVersion.isName(home))) {
      throw new Refusal(
          '"'
              + (home.isEmpty() ? "" : home + ".")
              + simple
              + "\" is not a valid name for a class.");
    }
    return ClassName.get(home, simple);
  }
}
