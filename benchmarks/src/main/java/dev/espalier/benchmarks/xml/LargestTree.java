package dev.espalier.benchmarks.xml;

import com.palantir.javapoet.ClassName;
import dev.espalier.benchmarks.support.Jdk;
import dev.espalier.benchmarks.support.SuiteRun;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.scaffold.Scaffold;
import dev.espalier.compiler.internal.xml.Tag;
import dev.espalier.compiler.internal.xml.TreeFiles;
import dev.espalier.compiler.internal.xml.XmlFile;
import dev.espalier.compiler.internal.xml.XmlRelease;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds the largest tree in a folder of projects that can be scaffolded, and compiles it. */
public final class LargestTree {
  static final String ROBOT = "Robot";
  static final String DESCRIPTION = "description.txt";

  private record Candidate(Path file, String id, List<Path> with, int nodes) {}

  private LargestTree() {}

  /** Fills the given folder. It works on a copy, since a scaffold belongs beside its XML. */
  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    Path copy = folder.resolve("xml");
    List<Candidate> candidates = new ArrayList<>();
    List<String> passedOver = new ArrayList<>();
    for (Path file : copyTrees(SuiteRun.xmlTrees(), copy)) {
      try {
        addCandidates(file, copy, candidates);
      } catch (Rejection unreadable) {
        passedOver.add(copy.relativize(file).toString());
      }
    }
    candidates.sort(Comparator.comparing(Candidate::nodes).reversed());
    for (Candidate tree : candidates) {
      String name = "%s in %s".formatted(tree.id(), copy.relativize(tree.file()));
      String scaffold;
      try {
        scaffold =
            Scaffold.source(
                    ClassName.get("", ROBOT),
                    tree.file(),
                    tree.id(),
                    tree.with(),
                    XmlRelease.UNSTATED)
                .text();
      } catch (Rejection incomplete) {
        passedOver.add(name);
        continue;
      }
      Path source = tree.file().resolveSibling(ROBOT + ".java");
      Jdk.compile(folder, List.of(Files.writeString(source, Filler.fill(scaffold))));
      Files.writeString(
          folder.resolve(DESCRIPTION),
          "%s, with %d nodes.".formatted(name, tree.nodes())
              + (passedOver.isEmpty() ? "" : " Refused, and so passed over: " + passedOver));
      return;
    }
    throw new IOException("No tree under " + SuiteRun.xmlTrees() + " can be scaffolded.");
  }

  /** A tree may use the subtrees and models of its project: the topmost folder that holds it. */
  private static void addCandidates(Path file, Path top, List<Candidate> candidates) {
    Path project = top.resolve(top.relativize(file).getName(0));
    List<Path> with = List.of(Files.isDirectory(project) ? project : top);
    XmlFile xml = XmlFile.read(file);
    TreeFiles files = new TreeFiles(xml, with, XmlRelease.UNSTATED);
    for (Tag tree : xml.root().children("BehaviorTree")) {
      String id = tree.attribute("ID").orElse("");
      candidates.add(new Candidate(file, id, with, files.outline(id).all().size()));
    }
  }

  private static List<Path> copyTrees(Path from, Path to) throws IOException {
    for (Path file : xmlFiles(from)) {
      Path copy = to.resolve(from.relativize(file));
      Files.createDirectories(copy.resolveSibling(""));
      Files.write(copy, Files.readAllBytes(file));
    }
    return xmlFiles(to);
  }

  static List<Path> xmlFiles(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(path -> path.toString().endsWith(".xml")).sorted().toList();
    }
  }
}
