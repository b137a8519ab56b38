package dev.espalier.processor.internal.resolve;

import dev.espalier.compiler.internal.model.Options;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** Looks for the file of a top-level type. No one way works under every compiler. */
record SourceSearch(ProcessingEnvironment environment, TypeElement type) {

  /** One way to look, which may be unsupported. */
  private interface Lookup {
    @Nullable URI run() throws IOException, ReflectiveOperationException;
  }

  private String relativePath() {
    return Mirrors.fullName(type).replace('.', '/') + ".java";
  }

  Optional<Path> find() {
    return Stream.<Lookup>of(
            this::byElement,
            this::byEclipseName,
            this::underOption,
            this::onSourcePath,
            this::aboveOutput)
        .flatMap(lookup -> attempt(lookup).stream())
        .findFirst();
  }

  private static Optional<Path> attempt(Lookup lookup) {
    try {
      return Optional.ofNullable(lookup.run())
          .map(Path::of)
          .filter(file -> file.toString().endsWith(".java") && Files.isRegularFile(file));
    } catch (IOException | ReflectiveOperationException | RuntimeException unsupported) {
      return Optional.empty();
    }
  }

  private @Nullable URI underOption() {
    String roots = environment.getOptions().get(Options.SOURCES);
    return roots == null
        ? null
        : firstUnder(Stream.of(roots.split(File.pathSeparator, -1)).map(Path::of));
  }

  /** From JDK 18 on. */
  private @Nullable URI byElement() throws ReflectiveOperationException {
    Method getter = Elements.class.getMethod("getFileObjectOf", Element.class);
    Object file = getter.invoke(environment.getElementUtils(), type);
    return file instanceof JavaFileObject found ? found.toUri() : null;
  }

  private @Nullable URI byEclipseName() {
    return Eclipse.fileNameOf(type).map(name -> Path.of(name).toUri()).orElse(null);
  }

  private URI onSourcePath() throws IOException {
    return locate(StandardLocation.SOURCE_PATH, relativePath());
  }

  private URI locate(StandardLocation location, String path) throws IOException {
    return environment.getFiler().getResource(location, "", path).toUri();
  }

  /** An IDE tells only where classes go, which is somewhere below the project's folder. */
  private @Nullable URI aboveOutput() throws IOException {
    Path output = Path.of(locate(StandardLocation.CLASS_OUTPUT, "probe"));
    return firstUnder(
        Stream.iterate(output, Objects::nonNull, Path::getParent)
            .map(folder -> folder.resolve("src"))
            .filter(Files::isDirectory)
            .limit(1)
            .flatMap(src -> Stream.of("main/java", "test/java", "").map(src::resolve)));
  }

  private @Nullable URI firstUnder(Stream<Path> roots) {
    return roots
        .map(root -> root.resolve(relativePath()))
        .filter(Files::isRegularFile)
        .findFirst()
        .map(Path::toUri)
        .orElse(null);
  }
}
