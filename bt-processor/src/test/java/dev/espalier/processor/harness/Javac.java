package dev.espalier.processor.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.processor.EspalierProcessor;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Sets up one run of javac. By default it runs the real processor, sees the class path of the
 * tests, and keeps what it writes in memory.
 */
public final class Javac {
  private final List<JavaFileObject> sources = new ArrayList<>();
  private final List<Path> files = new ArrayList<>();
  private final List<Path> libraries = new ArrayList<>();
  private final List<String> options = new ArrayList<>();
  private List<Processor> processors = List.of(new EspalierProcessor());
  private Path output;

  /** Adds a source that is in no file, by the qualified name of its class. */
  public Javac source(String className, String text) {
    sources.add(MemoryFiles.source(className, text));
    return this;
  }

  /** Adds a source file, or all that are below a folder. */
  public Javac files(Path path) throws IOException {
    files.addAll(javaFiles(path));
    return this;
  }

  /** Puts a folder of classes at the front of the class path. */
  public Javac library(Path folder) {
    libraries.add(folder);
    return this;
  }

  public Javac options(String... more) {
    options.addAll(List.of(more));
    return this;
  }

  /** Runs these, which may be none, in place of the real processor. */
  public Javac processors(Processor... others) {
    processors = List.of(others);
    return this;
  }

  /** Writes to disk, where the processor can see the project's layout and earlier builds. */
  public Javac outputTo(Path folder) throws IOException {
    output = Files.createDirectories(folder);
    return options("-d", folder.toString());
  }

  public Compilation compile() {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (StandardJavaFileManager disk = javac.getStandardFileManager(null, null, UTF_8)) {
      Map<String, byte[]> written = new TreeMap<>();
      JavaFileManager manager = output == null ? new MemoryFiles(disk, written) : disk;
      List<JavaFileObject> units = new ArrayList<>(sources);
      disk.getJavaFileObjectsFromPaths(files).forEach(units::add);
      JavaCompiler.CompilationTask task =
          javac.getTask(null, manager, diagnostics, allOptions(), null, units);
      task.setProcessors(processors);
      boolean succeeded = task.call();
      if (output != null) {
        for (Path file : filesBelow(output)) {
          String path = output.relativize(file).toString().replace(File.separatorChar, '/');
          written.put(path, Files.readAllBytes(file));
        }
      }
      List<Message> messages = diagnostics.getDiagnostics().stream().map(Message::of).toList();
      return new Compilation(succeeded, messages, written, libraries);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<String> allOptions() {
    StringBuilder classPath = new StringBuilder();
    libraries.forEach(folder -> classPath.append(folder).append(File.pathSeparator));
    // Past 100 messages javac falls silent, and a batch of programs has many more.
    List<String> all = new ArrayList<>(List.of("-Xmaxerrs", "100000", "-Xmaxwarns", "100000"));
    all.addAll(List.of("-cp", classPath + System.getProperty("java.class.path")));
    all.addAll(options);
    return all;
  }

  public static List<Path> javaFiles(Path folder) throws IOException {
    return filesBelow(folder).stream().filter(file -> file.toString().endsWith(".java")).toList();
  }

  private static List<Path> filesBelow(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
