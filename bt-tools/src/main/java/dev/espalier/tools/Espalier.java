package dev.espalier.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.compiler.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code espalier.jar}. */
@Command(
    name = "espalier",
    description = "Tools for behavior trees.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Espalier.Version.class,
    subcommands = {
      ScaffoldCommand.class,
      ExportCommand.class,
      ShowCommand.class,
      ViewCommand.class
    })
public final class Espalier {
  private Espalier() {}

  public static void main(String[] args) {
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    System.exit(run(out, new PrintWriter(System.err, true, UTF_8), args));
  }

  /** Gives the exit code: 0 for success, 1 for input that was refused and 2 for wrong usage. */
  static int run(PrintWriter out, PrintWriter err, String... args) {
    int code =
        new CommandLine(new Espalier())
            .setOut(out)
            .setErr(err)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setExecutionExceptionHandler(Espalier::report)
            .execute(args);
    out.flush();
    return code;
  }

  private static int report(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    if (!(failure instanceof Refusal || failure instanceof IOException)) {
      throw failure;
    }
    String reason =
        failure instanceof NoSuchFileException
            ? ": no such file"
            : failure instanceof AccessDeniedException ? ": permission denied" : "";
    command.getErr().println("error: " + failure.getMessage() + reason);
    return 1;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Espalier " + Espalier.class.getPackage().getImplementationVersion()};
    }
  }
}
