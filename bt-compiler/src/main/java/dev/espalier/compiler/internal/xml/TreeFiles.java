package dev.espalier.compiler.internal.xml;

import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.finding.Spelling;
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
  private final List<Rejection> unread = new ArrayList<>();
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
    commonFormat =
        loaded.values().stream()
            .map(formats::get)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(XmlFormat.ASSUMED_THREE);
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

  /**
   * The tree with this ID or, for an empty one, the file's main tree, with its subtrees expanded.
   */
  public XmlNode outline(String id) {
    String chosen = id.isEmpty() ? mainTree() : id;
    Definition tree =
        definition(chosen)
            .orElseThrow(
                () ->
                    unknownTree(
                        chosen, main.root().origin(), "name one of " + trees.keySet() + "."));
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
  public Rejection unknownTree(String id, Origin use, String advice) {
    String blame =
        unread.stream()
            .limit(3)
            .map(Rejection::finding)
            .map(
                why ->
                    "\n  not read: "
                        + why.origin()
                        + ": "
                        + why.text().lines().findFirst().orElse(""))
            .collect(Collectors.joining());
    return Problem.UNKNOWN_TREE.reject(
        use, id, blame, Spelling.suggest(id, trees.keySet(), advice));
  }

  Optional<NodeModel> subtreeModel(String id) {
    Optional.ofNullable(subtreeModelFiles.get(id)).ifPresent(needed::add);
    return Optional.ofNullable(subtreeModels.get(id));
  }

  public boolean defines(String id) {
    return trees.containsKey(id);
  }

  Optional<Definition> definition(String id) {
    List<Definition> all = trees.getOrDefault(id, List.of());
    Optional<Definition> best = all.stream().max(Comparator.comparingInt(Definition::rank));
    for (Definition other : all) {
      Definition chosen = best.orElseThrow();
      if (other.rank == chosen.rank && !other.tag.readsLike(chosen.tag)) {
        throw Problem.BAD_XML.reject(
            other.tag.origin(),
            "The tree \""
                + id
                + "\" is also defined, differently, at "
                + chosen.file.path()
                + ":"
                + chosen.tag.origin().line()
                + ".",
            "rename one of them, or leave one of the files out.");
      }
    }
    best.ifPresent(chosen -> needed.add(chosen.file));
    return best;
  }

  private String mainTree() {
    List<Definition> all = trees.values().stream().flatMap(List::stream).toList();
    List<Definition> own =
        all.stream().filter(tree -> tree.file.path().equals(main.path())).toList();
    List<String> ids =
        (own.isEmpty() ? all.stream().filter(tree -> tree.rank > 0) : own.stream())
            .map(Definition::id)
            .distinct()
            .toList();
    Optional<String> named =
        main.root().attribute("main_tree_to_execute").filter(id -> !id.isBlank());
    if (named.isPresent()) {
      return named.get();
    }
    Set<String> used = new HashSet<>();
    all.stream().filter(tree -> tree.rank > 0).forEach(tree -> addSubtrees(tree.tag, used));
    List<String> tops =
        ids.size() == 1 ? ids : ids.stream().filter(id -> !used.contains(id)).toList();
    if (tops.size() == 1) {
      return tops.get(0);
    }
    throw Problem.BAD_XML.reject(
        main.root().origin(),
        ids.isEmpty()
            ? "This file holds no tree."
            : "This file has the trees " + ids + ", and does not say which is the main one.",
        ids.isEmpty()
            ? "name a file with a <BehaviorTree>."
            : "choose one with tree = \"ID\" (--tree ID on the command line), or add main_tree_to_execute to <root>.");
  }

  private static void addSubtrees(Tag tag, Set<String> ids) {
    if (Expander.isSubtreeTag(tag)) {
      tag.attribute("ID").ifPresent(ids::add);
    }
    tag.children().forEach(child -> addSubtrees(child, ids));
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
          unread.add(rejection);
        }
      }
    } catch (IOException | UncheckedIOException e) {
      throw Problem.XML_NOT_FOUND.reject(
          main.root().origin(),
          "Cannot read the folder " + folder + ": " + e + ".",
          "check the path.");
    }
  }

  private void load(XmlFile file, List<Path> includers) {
    Tag root = file.root();
    if (!root.name().equals("root")) {
      throw Problem.BAD_XML.reject(
          root.origin(),
          "A tree file begins with <root>, not <" + root.name() + ">.",
          "name a file of BehaviorTree.CPP or Groot2.");
    }
    XmlFormat.statedBy(root)
        .or(release::format)
        .or(() -> XmlFormat.shownBy(root))
        .ifPresent(format -> formats.put(file, format));
    loaded.put(identity(file.path()), file);
    root.values("output_key").forEach(setKeys::add);
    List<Path> chain = Stream.concat(includers.stream(), Stream.of(identity(file.path()))).toList();
    // A Groot2 project keeps its includes and its model one level down.
    List<Tag> holders = Stream.concat(Stream.of(root), root.children("Project").stream()).toList();
    for (Tag holder : holders) {
      holder.children("include").forEach(include -> include(include, file, chain));
    }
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
    for (Tag holder : holders) {
      holder
          .children("TreeNodesModel")
          .forEach(model -> model.children().forEach(entry -> note(entry, file)));
    }
  }

  private void note(Tag entry, XmlFile file) {
    if (!NodeModel.CATEGORIES.contains(entry.name())
        || entry.attribute("ID").orElse("").isBlank()) {
      return;
    }
    NodeModel model = NodeModel.of(entry);
    boolean isSubtree = entry.name().equals("SubTree");
    Map<String, NodeModel> models = isSubtree ? subtreeModels : nodeModels;
    // Editors copy models into every file that uses a subtree; the one beside the tree is current.
    boolean isHome =
        isSubtree
            && trees.getOrDefault(model.id(), List.of()).stream()
                .max(Comparator.comparingInt(Definition::rank))
                .filter(tree -> tree.file.path().equals(file.path()))
                .isPresent();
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
      unread.add(
          Problem.XML_NOT_FOUND.reject(
              include.origin(),
              "The included file \"" + written + "\" does not exist.",
              "correct the path."));
    } else if (chain.contains(identity(path))) {
      throw Problem.XML_CYCLE.reject(
          include.origin(),
          "A file includes itself",
          Stream.concat(chain.stream(), Stream.of(path))
              .map(step -> String.valueOf(step.getFileName()))
              .collect(Collectors.joining(" -> ")));
    } else if (chain.size() >= MAX_INCLUDE_DEPTH) {
      throw Problem.BAD_XML.reject(
          include.origin(),
          "Includes are nested more than 100 deep.",
          "include the files side by side.");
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
    boolean isLyrical =
        model(AnyOrder.ROUND_ROBIN.traits().xml().id())
                .flatMap(model -> model.port(Builtin.WRAP_AROUND))
                .isPresent()
            || tree.file
                .root()
                .contains(
                    tag ->
                        tag.attributes().containsKey(Builtin.WRAP_AROUND)
                            || tag.name().equals(Sweep.NONBLOCKING_SEQUENCE.traits().xml().id()));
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
