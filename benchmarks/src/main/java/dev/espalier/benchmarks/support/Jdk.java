package dev.espalier.benchmarks.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The tools of the running JDK, with this JVM's class path. */
public final class Jdk {
  public static final List<String> WITH_PROCESSOR =
      List.of("-processor", "dev.espalier.processor.EspalierProcessor");

  private Jdk() {}

  /** Runs a tool in a new process, and gives what it printed. */
  public static String run(String tool, List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", tool).toString());
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(arguments);
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(tool + " " + arguments + " failed:\n" + output);
    }
    return output;
  }

  /** Compiles in this JVM, with the processor, into {@code folder}. */
  public static void compile(Path folder, List<Path> sources, String... options) {
    List<String> arguments = new ArrayList<>(WITH_PROCESSOR);
    arguments.addAll(List.of("-g", "-nowarn", "-d", folder.toString()));
    arguments.addAll(List.of(options));
    sources.forEach(source -> arguments.add(source.toString()));
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output, true);
    if (java.util.spi.ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(writer, writer, arguments.toArray(String[]::new))
        != 0) {
      throw new IllegalStateException(output.toString());
    }
  }

  public static ClassLoader loader(Path classes) throws IOException {
    return new URLClassLoader(new URL[] {classes.toUri().toURL()}, Jdk.class.getClassLoader());
  }
}
