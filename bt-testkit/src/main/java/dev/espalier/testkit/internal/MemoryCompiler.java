package dev.espalier.testkit.internal;

import dev.espalier.runtime.TracedBehavior;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles one source file against what a class can see, and writes nothing to disk. */
final class MemoryCompiler {
  /** javac recurses once or more for each level of a tree. */
  private static final long STACK_BYTES = 256L << 20;

  private MemoryCompiler() {}

  /** The bytes of each class, by its name. */
  static Map<String, byte[]> compile(String name, String source, Class<?> neighbour) {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    if (javac == null) {
      throw new IllegalStateException("The test kit compiles code: run the tests on a JDK.");
    }
    Map<String, byte[]> classes = new HashMap<>();
    StringWriter messages = new StringWriter();
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath(neighbour));
      files.setLocation(StandardLocation.SOURCE_PATH, List.of());
      JavaFileObject input =
          new SimpleJavaFileObject(uri(name + ".java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
              return source;
            }

            @Override
            public boolean isNameCompatible(String simpleName, JavaFileObject.Kind kind) {
              return true;
            }
          };
      List<String> options = List.of("-proc:none", "-nowarn");
      JavaCompiler.CompilationTask task =
          javac.getTask(messages, into(classes, files), null, options, null, List.of(input));
      if (!CompletableFuture.supplyAsync(
              task::call, work -> new Thread(null, work, "javac", STACK_BYTES).start())
          .join()) {
        throw new IllegalStateException(
            "The test kit could not compile " + name + ":\n" + messages);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return classes;
  }

  private static JavaFileManager into(Map<String, byte[]> classes, JavaFileManager files) {
    return new ForwardingJavaFileManager<>(files) {
      @Override
      public JavaFileObject getJavaFileForOutput(
          Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(uri(name + ".class"), kind) {
          @Override
          public OutputStream openOutputStream() {
            return new ByteArrayOutputStream() {
              @Override
              public void close() {
                classes.put(name, toByteArray());
              }
            };
          }
        };
      }
    };
  }

  private static URI uri(String file) {
    return URI.create("memory:/" + file);
  }

  /** Build tools put the tests on the JVM's paths, and launchers in a loader of their own. */
  private static Set<Path> classPath(Class<?> neighbour) {
    List<URL> urls = new ArrayList<>();
    for (Class<?> needed : List.of(neighbour, TracedBehavior.class)) {
      CodeSource home = needed.getProtectionDomain().getCodeSource();
      if (home != null && home.getLocation() != null) {
        urls.add(home.getLocation());
      }
    }
    for (ClassLoader at = neighbour.getClassLoader(); at != null; at = at.getParent()) {
      if (at instanceof URLClassLoader loader) {
        urls.addAll(List.of(loader.getURLs()));
      }
    }
    Set<Path> paths = new LinkedHashSet<>();
    urls.stream()
        .filter(url -> url.getProtocol().equals("file"))
        .forEach(url -> paths.add(path(url)));
    Stream.of("java.class.path", "jdk.module.path")
        .flatMap(key -> Stream.of(System.getProperty(key, "").split(File.pathSeparator)))
        .filter(entry -> !entry.isEmpty())
        .forEach(entry -> paths.add(Path.of(entry)));
    return paths;
  }

  private static Path path(URL url) {
    try {
      return Path.of(url.toURI());
    } catch (URISyntaxException unescaped) {
      return new File(url.getPath()).toPath();
    }
  }
}
