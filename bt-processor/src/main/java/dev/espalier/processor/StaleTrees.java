package dev.espalier.processor;

import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.store.TreeFormat;
import dev.espalier.processor.internal.resolve.Anchors;
import dev.espalier.processor.internal.resolve.Host;
import dev.espalier.processor.internal.resolve.Workspace;
import java.io.IOException;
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
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.tools.StandardLocation;

/** Finds the trees of earlier compilations that the files of this one leave out of date. */
final class StaleTrees {
  private StaleTrees() {}

  static void report(ProcessingEnvironment environment, Set<? extends Element> roots) {
    Map<String, TypeElement> compiled = new LinkedHashMap<>();
    Rounds.withNested(roots)
        .forEach(type -> compiled.put(type.getQualifiedName().toString(), type));
    Map<String, TreeDependencies> earlier = earlierTrees(environment, compiled.values());
    earlier.keySet().removeAll(compiled.keySet());
    if (earlier.isEmpty()) {
      return;
    }
    Host host = Host.of(environment);
    Workspace workspace =
        new Workspace(environment, host, new Anchors(), Set.of(), compiled.keySet());
    Reporter reporter = new Reporter(environment.getMessager(), host, workspace.anchors());
    for (TreeDependencies trees : earlier.values()) {
      TypeElement owner = workspace.find(trees.owner()).orElse(null);
      if (owner != null && !TypeCompilation.treesOf(workspace, owner).isEmpty()) {
        compiled.values().stream()
            .filter(type -> trees.areOutdatedBy(workspace, type))
            .forEach(
                type ->
                    reporter.print(
                        JavaMessages.STALE_TREE.at(
                            workspace.placeOf(type), type.getSimpleName(), owner.getSimpleName())));
      }
    }
  }

  /** Those among the classes being written, and beside the old class files of these types. */
  private static Map<String, TreeDependencies> earlierTrees(
      ProcessingEnvironment environment, Collection<TypeElement> compiled) {
    Set<String> classFiles = new LinkedHashSet<>();
    for (TypeElement type : compiled) {
      Stream.concat(Stream.of(type.asType(), type.getSuperclass()), type.getInterfaces().stream())
          .filter(each -> each.getKind() == TypeKind.DECLARED)
          .map(
              each ->
                  environment
                      .getElementUtils()
                      .getBinaryName((TypeElement) ((DeclaredType) each).asElement())
                      .toString())
          .filter(name -> !name.startsWith("java."))
          .forEach(name -> classFiles.add(name.replace('.', '/') + ".class"));
    }
    Set<Path> roots = new LinkedHashSet<>();
    Filer filer = environment.getFiler();
    classFiles.forEach(
        file -> rootOf(filer, StandardLocation.CLASS_PATH, file).ifPresent(roots::add));
    rootOf(filer, StandardLocation.CLASS_OUTPUT, "any").ifPresent(roots::add);
    Map<String, TreeDependencies> byOwner = new TreeMap<>();
    for (Path root : roots) {
      try (DirectoryStream<Path> files =
          Files.newDirectoryStream(
              root.resolve(TreeFormat.FOLDER), "*" + TreeDependencies.SUFFIX)) {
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
      return Optional.of(filer.getResource(location, "", file).toUri())
          .filter(uri -> "file".equals(uri.getScheme()))
          .map(uri -> Path.of(uri).resolve("../".repeat(Path.of(file).getNameCount())).normalize());
    } catch (IOException | RuntimeException absent) {
      // Compilers differ in what they throw for that.
      return Optional.empty();
    }
  }
}
