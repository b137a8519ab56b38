package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.xml.XmlFile;
import dev.espalier.processor.internal.resolve.Host;
import dev.espalier.processor.internal.resolve.Workspace;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.Filer;
import javax.lang.model.element.Element;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** Finds XML files, and their place in the build. No one place works under every build tool. */
final class Locator {
  private static final List<String> BUILD_FILES =
      List.of("pom.xml", "build.gradle", "build.gradle.kts");

  private final Filer filer;
  private final Origin use;
  private final String packagePath;
  private final Optional<Path> source;
  private final @Nullable Path besideSource;

  /** Folders whose files are resources, or may be made so. */
  private final List<Path> roots = new ArrayList<>();

  private final Optional<Path> classOutput;

  Locator(Workspace workspace, Element owner, Origin use) {
    this.use = use;
    filer = workspace.filer();
    String home = workspace.elements().getPackageOf(owner).getQualifiedName().toString();
    packagePath = home.isEmpty() ? "" : home.replace('.', '/') + "/";
    source = workspace.sources().fileOf(owner).flatMap(file -> onDisk(file.uri()));
    besideSource = source.map(Path::getParent).orElse(null);
    classOutput = resource(StandardLocation.CLASS_OUTPUT, "probe").map(Path::getParent);
    classOutput.ifPresent(roots::add);
    Optional.ofNullable(besideSource)
        .flatMap(folder -> rootOf(folder, packagePath))
        .ifPresent(
            sourceRoot ->
                roots.addAll(List.of(sourceRoot.resolveSibling("resources"), sourceRoot)));
  }

  /** A file or a folder. With the main file, it may also be beside that. */
  Path find(String name, @Nullable Path main) {
    Set<Path> places = new LinkedHashSet<>();
    try {
      Stream.of(main == null ? null : main.getParent(), besideSource)
          .filter(Objects::nonNull)
          .forEach(folder -> places.add(folder.resolve(name)));
      if (Path.of(name).isAbsolute()) {
        places.add(Path.of(name));
      }
      // Asking the compiler costs time for every file that has been generated so far.
      boolean isFound = places.stream().anyMatch(Files::exists);
      List<String> resources =
          name.startsWith("/") ? List.of(name.substring(1)) : List.of(packagePath + name, name);
      for (String resource : isFound ? List.<String>of() : resources) {
        roots.forEach(root -> places.add(root.resolve(resource)));
        for (StandardLocation location :
            List.of(StandardLocation.SOURCE_PATH, StandardLocation.CLASS_PATH)) {
          resource(location, resource)
              .ifPresent(
                  found -> {
                    places.add(found);
                    rootOf(found, resource)
                        .filter(root -> !roots.contains(root))
                        .ifPresent(roots::add);
                  });
        }
      }
    } catch (InvalidPathException e) {
      throw Problem.XML_NOT_FOUND.reject(
          use, '"' + name + "\" is not a path: " + e.getReason() + ".", "correct it.");
    }
    return places.stream()
        .filter(main == null ? Files::isRegularFile : Files::exists)
        .findFirst()
        .map(path -> path.toAbsolutePath().normalize())
        .orElseThrow(
            () ->
                Problem.XML_NOT_FOUND.reject(
                    use,
                    "Cannot find \""
                        + name
                        + "\" on the source path or in a folder of the class path, nor at:"
                        + places.stream()
                            .map(path -> "\n    " + path)
                            .collect(Collectors.joining()),
                    "put it beside the source file, or in src/main/resources."));
  }

  /**
   * A warning, if Gradle runs this build and the manual's set-up does not have it watch the file.
   */
  Optional<Finding> hiddenFromGradle(XmlFile file) {
    Path path = file.path().toAbsolutePath().normalize();
    return project()
        .filter(folder -> classOutput.orElseThrow().startsWith(folder.resolve("build/classes")))
        .filter(
            folder -> !path.startsWith(folder.resolve("src")) || !path.toString().endsWith(".xml"))
        .map(folder -> Problem.UNWATCHED_XML.at(use, path.getFileName()));
  }

  /**
   * Maven recompiles only for a change to Java, which it tells by a class file that is older than
   * its source. So the owner's class file is dated back, and every build reads the XML anew.
   */
  void haveMavenRecompile(Host host) {
    if (source.isEmpty()
        || project().filter(folder -> Files.isRegularFile(folder.resolve("pom.xml"))).isEmpty()) {
      return;
    }
    File java = source.get().toFile();
    File compiled =
        classOutput
            .orElseThrow()
            .resolve(packagePath + java.getName().replaceFirst("\\.java$", ".class"))
            .toFile();

    host.afterCompilation(
        () ->
            compiled.setLastModified(
                Math.max(0, java.lastModified() - TimeUnit.MINUTES.toMillis(1))));
  }

  private Optional<Path> project() {
    return classOutput.stream()
        .flatMap(output -> Stream.iterate(output, Objects::nonNull, Path::getParent))
        .filter(
            folder ->
                BUILD_FILES.stream().anyMatch(name -> Files.isRegularFile(folder.resolve(name))))
        .findFirst();
  }

  private static Optional<Path> rootOf(Path path, String tail) {
    if (tail.isEmpty()) {
      return Optional.of(path);
    }
    return path.endsWith(tail)
        ? Stream.iterate(path, Objects::nonNull, Path::getParent)
            .skip(Path.of(tail).getNameCount())
            .findFirst()
        : Optional.empty();
  }

  private Optional<Path> resource(StandardLocation location, String name) {
    try {
      return onDisk(filer.getResource(location, "", name).toUri());
    } catch (IOException | RuntimeException absentOrUnsupported) {
      return Optional.empty();
    }
  }

  private static Optional<Path> onDisk(URI uri) {
    return "file".equals(uri.getScheme())
        ? Optional.of(Path.of(uri).normalize())
        : Optional.empty();
  }
}
