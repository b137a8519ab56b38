package dev.espalier.tools;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Prints a compiled tree as XML. */
@Command(
    name = "export",
    description =
        "Writes a compiled tree to standard output, as XML with a TreeNodesModel for Groot2.")
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class ExportCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "CLASS",
      description = "The generated class; its package may be left out.")
  private String className;

  @Option(
      names = {"-cp", "--class-path"},
      paramLabel = "PATH",
      description =
          "The class folders and jars to look in. By default: target/classes, build/classes/java/main and the current folder.")
  private String classPath = CompiledTrees.USUAL_PLACES;

  @Override
  public Integer call() throws IOException {
    spec.commandLine().getOut().print(CompiledTrees.find(className, classPath).export());
    return 0;
  }
}
