package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.XmlMessages;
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
    Optional<Path> sourceRoot =
        source.map(Path::getParent).flatMap(folder -> rootOf(folder, packagePath));
    sourceRoot.ifPresent(root -> roots.addAll(List.of(root.resolveSibling("resources"), root)));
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
        addPlacesOf(resource, places);
      }
    } catch (InvalidPathException e) {
      throw XmlMessages.NOT_A_PATH.reject(use, name, e.getReason());
    }
    for (Path place : places) {
      if (main == null ? Files.isRegularFile(place) : Files.exists(place)) {
        return place.toAbsolutePath().normalize();
      }
    }
    String tried = places.stream().map(path -> "\n    " + path).collect(Collectors.joining());
    throw XmlMessages.FILE_NOT_FOUND.reject(use, name, tried);
  }

  private void addPlacesOf(String resource, Set<Path> places) {
    roots.forEach(root -> places.add(root.resolve(resource)));
    for (StandardLocation location :
        List.of(StandardLocation.SOURCE_PATH, StandardLocation.CLASS_PATH)) {
      Optional<Path> found = resource(location, resource);
      found.ifPresent(places::add);
      found
          .flatMap(path -> rootOf(path, resource))
          .filter(root -> !roots.contains(root))
          .ifPresent(roots::add);
    }
  }

  /** A warning, if Gradle runs this build and the manual's set-up does not watch the file. */
  Optional<Finding> hiddenFromGradle(XmlFile file) {
    Path path = file.path().toAbsolutePath().normalize();
    return project()
        .filter(folder -> classOutput.orElseThrow().startsWith(folder.resolve("build/classes")))
        .filter(
            folder -> !path.startsWith(folder.resolve("src")) || !path.toString().endsWith(".xml"))
        .map(folder -> XmlMessages.UNWATCHED_FILE.at(use, path.getFileName()));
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
    String classFile = packagePath + java.getName().replaceFirst("\\.java$", ".class");
    File compiled = classOutput.orElseThrow().resolve(classFile).toFile();
    long minute = TimeUnit.MINUTES.toMillis(1);
    host.afterCompilation(
        () -> compiled.setLastModified(Math.max(0, java.lastModified() - minute)));
  }

  private Optional<Path> project() {
    for (Path folder = classOutput.orElse(null); folder != null; folder = folder.getParent()) {
      if (BUILD_FILES.stream().map(folder::resolve).anyMatch(Files::isRegularFile)) {
        return Optional.of(folder);
      }
    }
    return Optional.empty();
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
