package dev.espalier.processor;

import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.store.TreeFormat;
import dev.espalier.processor.internal.resolve.Anchors;
import dev.espalier.processor.internal.resolve.Host;
import dev.espalier.processor.internal.resolve.Mirrors;
import dev.espalier.processor.internal.resolve.Workspace;
import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.annotation.processing.Filer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.StandardLocation;

/** Finds the trees of earlier compilations that the files of this one leave out of date. */
final class StaleTrees {
  private StaleTrees() {}

  static void report(ProcessingEnvironment environment, Set<? extends Element> roots) {
    Map<String, TypeElement> compiled = new LinkedHashMap<>();
    Rounds.withNested(roots).forEach(type -> compiled.put(Mirrors.fullName(type), type));
    Map<String, TreeDependencies> earlier = earlierTrees(environment, compiled.values());
    earlier.keySet().removeAll(compiled.keySet());
    if (earlier.isEmpty()) {
      return;
    }

    Host host = Host.of(environment);
    Workspace workspace =
        new Workspace(environment, host, new Anchors(), Set.of(), compiled.keySet());
    Reporter reporter = new Reporter(environment.getMessager(), workspace);
    for (TreeDependencies trees : earlier.values()) {
      TypeElement owner = workspace.find(trees.owner()).orElse(null);
      if (owner != null && !TypeCompilation.treesOf(workspace, owner).isEmpty()) {
        for (TypeElement type : compiled.values()) {
          if (trees.areOutdatedBy(workspace, type)) {
            Origin place = workspace.placeOf(type);
            reporter.print(
                JavaMessages.STALE_TREE.at(place, type.getSimpleName(), owner.getSimpleName()));
          }
        }
      }
    }
  }

  /** Those among the classes being written, and beside the old class files of these types. */
  private static Map<String, TreeDependencies> earlierTrees(
      ProcessingEnvironment environment, Collection<TypeElement> compiled) {
    Set<Path> roots = new LinkedHashSet<>();
    Filer filer = environment.getFiler();
    compiled.stream()
        .flatMap(type -> Stream.concat(Stream.of(type), Mirrors.parentsOf(type)))
        .map(type -> environment.getElementUtils().getBinaryName(type).toString())
        .filter(name -> !name.startsWith("java."))
        .map(name -> name.replace('.', '/') + ".class")
        .distinct()
        .forEach(file -> rootOf(filer, StandardLocation.CLASS_PATH, file).ifPresent(roots::add));
    rootOf(filer, StandardLocation.CLASS_OUTPUT, "any").ifPresent(roots::add);
    Map<String, TreeDependencies> byOwner = new TreeMap<>();
    for (Path root : roots) {
      Path folder = root.resolve(TreeFormat.FOLDER);
      try (DirectoryStream<Path> files =
          Files.newDirectoryStream(folder, "*" + TreeDependencies.SUFFIX)) {
        for (Path file : files) {
          TreeDependencies read = TreeDependencies.read(file);
          byOwner.put(read.owner(), read);
        }
      } catch (IOException noTrees) {
        // Most folders of classes hold none.
      }
    }
    return byOwner;
  }

  /** A processor cannot ask for a folder, only for where a file is, or is to be written. */
  private static Optional<Path> rootOf(Filer filer, StandardLocation location, String file) {
    try {
      URI uri = filer.getResource(location, "", file).toUri();
      String up = "../".repeat(Path.of(file).getNameCount());
      return "file".equals(uri.getScheme())
          ? Optional.of(Path.of(uri).resolve(up).normalize())
          : Optional.empty();
    } catch (IOException | RuntimeException absent) {
      // Compilers differ in what they throw for that.
      return Optional.empty();
    }
  }
}
