package dev.espalier.processor.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject.Kind;

/** What came of a run of {@link Javac}. Asking for the output of a failed run fails the test. */
public final class Compilation {
  private final boolean succeeded;
  private final List<Message> messages;
  private final Map<String, byte[]> written;
  private final URL[] libraries;
  private ClassLoader loader;

  Compilation(
      boolean succeeded, List<Message> messages, Map<String, byte[]> written, List<Path> libraries)
      throws IOException {
    this.succeeded = succeeded;
    this.messages = messages;
    this.written = written;
    this.libraries = new URL[libraries.size()];
    for (int i = 0; i < libraries.size(); i++) {
      this.libraries[i] = libraries.get(i).toUri().toURL();
    }
    reload();
  }

  public List<Message> messages() {
    return messages;
  }

  public List<Message> errors() {
    return messages.stream().filter(message -> message.kind() == Diagnostic.Kind.ERROR).toList();
  }

  public Compilation assertSucceeded() {
    assertTrue(
        succeeded,
        () ->
            // Errors come first, and warnings stay because -Werror may have made them the cause.
            messages.stream()
                .sorted(Comparator.comparing(Message::kind))
                .limit(10)
                .map(Message::toString)
                .collect(Collectors.joining("\n")));
    return this;
  }

  /** A generated source or resource, by a path such as {@code robot/RoverTree.java}. */
  public String generated(String path) {
    assertSucceeded();
    assertTrue(written.containsKey(path), () -> path + " is not among " + written.keySet());
    return new String(written.get(path), UTF_8);
  }

  /** The generated sources, by the qualified names of their classes. */
  public Map<String, String> generatedSources() {
    assertSucceeded();
    Map<String, String> sources = new TreeMap<>();
    for (String path : written.keySet()) {
      if (path.endsWith(".java")) {
        sources.put(path.replaceFirst("\\.java$", "").replace('/', '.'), generated(path));
      }
    }
    return sources;
  }

  /** Saves the output below a folder that can then go on a class path. */
  public void saveTo(Path folder) throws IOException {
    assertSucceeded();
    for (Map.Entry<String, byte[]> file : written.entrySet()) {
      Path path = folder.resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.write(path, file.getValue());
    }
  }

  public Class<?> load(String className) {
    assertSucceeded();
    try {
      return loader.loadClass(className);
    } catch (ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }

  /** From now on classes are loaded anew, with fresh static state, as in a new run of a program. */
  public Compilation reload() {
    loader =
        new URLClassLoader(libraries, Compilation.class.getClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = written.get(MemoryFiles.pathOf(name, Kind.CLASS));
            return bytes == null
                ? super.findClass(name)
                : defineClass(name, bytes, 0, bytes.length);
          }
        };
    return this;
  }
}
