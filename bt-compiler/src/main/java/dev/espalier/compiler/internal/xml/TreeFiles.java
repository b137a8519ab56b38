package dev.espalier.compiler.internal.xml;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.kind.AnyOrder;
import dev.espalier.compiler.internal.kind.Sweep;
import dev.espalier.compiler.internal.model.Origin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A tree file, with the trees and models of all that it includes and that is given with it. */
public final class TreeFiles {
  private static final int MAX_INCLUDE_DEPTH = 100;

  /**
   * A {@code <BehaviorTree>}.
   *
   * @param rank tells apart trees of one ID; the highest wins
   */
  record Definition(String id, Tag tag, XmlFile file, int rank) {}

  private final XmlFile main;
  private final XmlRelease release;
  private final IdentityHashMap<XmlFile, XmlFormat> formats = new IdentityHashMap<>();
  private final XmlFormat commonFormat;
  private final IdentityHashMap<XmlFile, Optional<Boolean>> wrapping = new IdentityHashMap<>();
  private final Map<Path, XmlFile> loaded = new LinkedHashMap<>();
  private final Set<XmlFile> needed = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<String, List<Definition>> trees = new LinkedHashMap<>();
  private final Map<String, NodeModel> nodeModels = new HashMap<>();
  private final Map<String, NodeModel> subtreeModels = new HashMap<>();
  private final Map<String, XmlFile> subtreeModelFiles = new HashMap<>();
  private final Set<String> setKeys = new HashSet<>();
  private final List<Finding> unread = new ArrayList<>();
  private boolean inFurtherFiles;
  private int lastRank;

  /**
   * Reads the files, or throws a {@link Rejection}.
   *
   * @param with further files, and folders to search for {@code .xml} files
   */
  public TreeFiles(XmlFile main, List<Path> with, XmlRelease release) {
    this.main = main;
    this.release = release;
    load(main, List.of());
    // One library loads them all, so the main file and its includes speak for those that are
    // silent.
    Stream<XmlFormat> shown = loaded.values().stream().map(formats::get).filter(Objects::nonNull);
    commonFormat = shown.findFirst().orElse(XmlFormat.ASSUMED_THREE);
    loaded.values().forEach(needed::add);
    inFurtherFiles = true;
    for (Path path : with) {
      if (Files.isDirectory(path)) {
        loadFolder(path);
      } else if (!loaded.containsKey(identity(path))) {
        load(XmlFile.read(path), List.of());
      }
    }
  }

  /** The tree with this ID, or the main tree for an empty one, with its subtrees expanded. */
  public XmlNode outline(String id) {
    String chosen = id.isEmpty() ? mainTree() : id;
    Origin at = main.root().origin();
    Definition tree =
        definition(chosen)
            .orElseThrow(() -> unknownTree(XmlMessages.UNKNOWN_MAIN_TREE, chosen, at));
    return new Expander(this).tree(tree);
  }

  /** What a TreeNodesModel says of a node that is no subtree. */
  public Optional<NodeModel> model(String id) {
    return Optional.ofNullable(nodeModels.get(id));
  }

  /** The files that the outlines so far were made from. */
  public List<XmlFile> sources() {
    return loaded.values().stream().filter(needed::contains).toList();
  }

  /** The error for a tree that is nowhere. A file that could not be read probably holds it. */
  public Rejection unknownTree(Message message, String id, Origin use) {
    StringBuilder suspects = new StringBuilder();
    for (Finding why : unread.subList(0, Math.min(3, unread.size()))) {
      String firstLine = why.text().lines().findFirst().orElse("");
      suspects.append(XmlMessages.UNREAD_FILE.formatted(why.origin(), firstLine));
    }
    return message.suggesting(id, trees.keySet()).reject(use, id, suspects, trees.keySet());
  }

  Optional<NodeModel> subtreeModel(String id) {
    Optional.ofNullable(subtreeModelFiles.get(id)).ifPresent(needed::add);
    return Optional.ofNullable(subtreeModels.get(id));
  }

  public boolean defines(String id) {
    return trees.containsKey(id);
  }

  Optional<Definition> definition(String id) {

    Optional<Definition> best = highestRanked(id);
    for (Definition other : trees.getOrDefault(id, List.of())) {
      Definition chosen = best.orElseThrow();
      if (other.rank == chosen.rank && !other.tag.readsLike(chosen.tag)) {
        throw XmlMessages.TREE_DEFINED_TWICE.reject(
            other.tag.origin(), id, chosen.file.path(), chosen.tag.origin().line());
      }
    }
    best.ifPresent(chosen -> needed.add(chosen.file));
    return best;
  }

  private Optional<Definition> highestRanked(String id) {
    return trees.getOrDefault(id, List.of()).stream()
        .max(Comparator.comparingInt(Definition::rank));
  }

  private String mainTree() {
    String named = main.root().value("main_tree_to_execute");
    if (!named.isBlank()) {
      return named;
    }
    List<Definition> included =
        trees.values().stream().flatMap(List::stream).filter(tree -> tree.rank > 0).toList();
    List<Definition> own =
        included.stream().filter(tree -> tree.file.path().equals(main.path())).toList();
    List<String> ids =
        (own.isEmpty() ? included : own).stream().map(Definition::id).distinct().toList();
    Set<String> tops = new HashSet<>(ids);
    if (ids.size() > 1) {
      included.stream()
          .flatMap(tree -> tree.tag.all())
          .filter(Expander::isSubtreeTag)
          .forEach(subtree -> subtree.attribute("ID").ifPresent(tops::remove));
    }
    if (tops.size() == 1) {
      return tops.iterator().next();
    }
    Message message = ids.isEmpty() ? XmlMessages.NO_TREE : XmlMessages.NO_MAIN_TREE;
    throw message.reject(main.root().origin(), ids);
  }

  /** A folder may hold anything, so what is wrong with a file matters only if a tree is missing. */
  private void loadFolder(Path folder) {
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path path : all.filter(file -> file.toString().endsWith(".xml")).sorted().toList()) {
        try {
          XmlFile file = loaded.containsKey(identity(path)) ? null : XmlFile.read(path);
          if (file != null && file.root().name().equals("root")) {
            load(file, List.of());
          }
        } catch (Rejection rejection) {
          unread.add(rejection.finding());
        }
      }
    } catch (IOException | UncheckedIOException e) {
      throw XmlMessages.CANNOT_READ.reject(main.root().origin(), "the folder " + folder, e);
    }
  }

  private void load(XmlFile file, List<Path> includers) {
    Tag root = file.root();
    if (!root.name().equals("root")) {
      throw XmlMessages.NOT_A_TREE_FILE.reject(root.origin(), root.name());
    }
    XmlFormat.statedBy(root)
        .or(release::format)
        .or(() -> XmlFormat.shownBy(root))
        .ifPresent(format -> formats.put(file, format));
    loaded.put(identity(file.path()), file);
    root.values("output_key").forEach(setKeys::add);
    List<Path> chain = Stream.concat(includers.stream(), Stream.of(identity(file.path()))).toList();

    // A Groot2 project keeps its includes and its model one level down.
    List<Tag> parts = new ArrayList<>(root.children());
    root.children("Project").forEach(project -> parts.addAll(project.children()));
    parts.stream()
        .filter(part -> part.name().equals("include"))
        .forEach(include -> include(include, file, chain));
    // As in BehaviorTree.CPP, a file overrides what it includes, and a later include an earlier
    // one.
    // Among further files, those in the main file's folder come first.
    boolean isNeighbour =
        Objects.equals(identity(file.path()).getParent(), identity(main.path()).getParent());
    int rank = inFurtherFiles ? (isNeighbour ? 0 : -1) : ++lastRank;
    for (Tag tree : root.children("BehaviorTree")) {
      String id = tree.attribute("ID").orElse("BehaviorTree");
      trees.computeIfAbsent(id, key -> new ArrayList<>()).add(new Definition(id, tree, file, rank));
    }
    parts.stream()
        .filter(part -> part.name().equals("TreeNodesModel"))
        .forEach(model -> model.children().forEach(entry -> addModel(entry, file)));
  }

  private void addModel(Tag entry, XmlFile file) {
    if (!NodeModel.CATEGORIES.contains(entry.name()) || entry.value("ID").isBlank()) {
      return;
    }
    NodeModel model = NodeModel.of(entry);
    boolean isSubtree = entry.name().equals("SubTree");
    Map<String, NodeModel> models = isSubtree ? subtreeModels : nodeModels;
    // Editors copy models into every file that uses a subtree; the one beside the tree is current.
    Optional<Path> home = highestRanked(model.id()).map(tree -> tree.file.path());
    boolean isHome = isSubtree && home.equals(Optional.of(file.path()));
    if (!inFurtherFiles || isHome || !models.containsKey(model.id())) {
      models.put(model.id(), model);
      if (isSubtree) {
        subtreeModelFiles.put(model.id(), file);
      }
    }
  }

  private void include(Tag include, XmlFile from, List<Path> chain) {
    String written = include.require("path");
    Path path = from.path().resolveSibling(written.replace('\\', '/'));
    if (!Files.isRegularFile(path)) {
      // Such paths often lead into an installed package, and the trees are then given another way.
      unread.add(XmlMessages.MISSING_INCLUDE.at(include.origin(), written));
    } else if (chain.contains(identity(path))) {
      Stream<String> cycle =
          Stream.concat(chain.stream(), Stream.of(path))
              .map(step -> String.valueOf(step.getFileName()));
      throw XmlMessages.INCLUDE_CYCLE.reject(
          include.origin(), cycle.collect(Collectors.joining(" -> ")));
    } else if (chain.size() >= MAX_INCLUDE_DEPTH) {
      throw XmlMessages.INCLUDES_TOO_DEEP.reject(include.origin());
    } else if (!loaded.containsKey(identity(path))) {
      load(XmlFile.read(path), chain);
    }
  }

  /**
   * Whether a value on a SubTree of format 3 is the name of a key. To pass the number 0, authors
   * set a key that is named "0".
   */
  boolean namesKey(String value) {
    return PortText.isBareKey(value)
        || (setKeys.contains(value) && PortText.key("", "{" + value + "}").isPresent());
  }

  XmlFormat format(Definition tree) {
    return formats.getOrDefault(tree.file, commonFormat);
  }

  /** What a RoundRobin in this tree does unless it is told, if anything shows that. */
  Optional<Boolean> wrapsAround(Definition tree) {
    return wrapping.computeIfAbsent(
        tree.file, file -> release.wrapsAround().or(() -> wrappingShownBy(tree)));
  }

  private Optional<Boolean> wrappingShownBy(Definition tree) {
    if (format(tree) != XmlFormat.FOUR) {
      return Optional.of(true);
    }
    String roundRobin = AnyOrder.ROUND_ROBIN.traits().xml().id();
    String newNode = Sweep.NONBLOCKING_SEQUENCE.traits().xml().id();
    Predicate<Tag> isNew =
        tag -> tag.attributes().containsKey(Builtin.WRAP_AROUND) || tag.name().equals(newNode);
    boolean isLyrical =
        model(roundRobin).flatMap(model -> model.port(Builtin.WRAP_AROUND)).isPresent()
            || tree.file.root().all().anyMatch(isNew);
    return isLyrical ? Optional.of(false) : Optional.empty();
  }

  private static Path identity(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException notOnDisk) {
      return path;
    }
  }
}
