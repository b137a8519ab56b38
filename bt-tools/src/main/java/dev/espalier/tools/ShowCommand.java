package dev.espalier.tools;

import dev.espalier.compiler.XmlFiles;
import dev.espalier.runtime.Outline;
import dev.espalier.tools.internal.draw.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import javax.lang.model.SourceVersion;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Draws a tree. */
@Command(name = "show", description = "Draws a compiled tree or an XML file to standard output.")
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class ShowCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "TREE",
      description = "An XML file, or a generated class; its package may be left out.")
  private String tree;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), mermaid, dot or svg.")
  private Format format = Format.TEXT;

  @Option(
      names = {"-cp", "--class-path"},
      paramLabel = "PATH",
      description =
          "For a class: the class folders and jars to look in. By default: target/classes, build/classes/java/main and the current folder.")
  private String classPath = CompiledTrees.USUAL_PLACES;

  @Option(
      names = "--tree",
      paramLabel = "ID",
      description = "For XML: the tree, if not the file's main one.")
  private String id = "";

  @Option(
      names = "--with",
      paramLabel = "FILE_OR_FOLDER",
      description = "For XML: more subtrees and node models.")
  private List<Path> with = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    boolean isFile =
        !SourceVersion.isName(tree) || tree.endsWith(".xml") || Files.isRegularFile(Path.of(tree));
    String outline =
        isFile
            ? XmlFiles.outline(Path.of(tree), id, with)
            : CompiledTrees.find(tree, classPath).outline();
    spec.commandLine().getOut().print(format.draw(new Outline(outline)));
    return 0;
  }
}
