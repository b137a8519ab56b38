package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Target;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.xml.TreeFiles;
import dev.espalier.compiler.internal.xml.XmlFile;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.compiler.internal.xml.XmlRelease;
import dev.espalier.processor.internal.resolve.Anchors;
import dev.espalier.processor.internal.resolve.Destination;
import dev.espalier.processor.internal.resolve.Typed;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** Builds the parts of one generated class that are written in XML. */
public final class XmlSubtrees {
  /**
   * A tree that the user's source asks for.
   *
   * @param owner the declaration that asks, beside whose source the file may be
   * @param id empty for the file's main tree
   * @param inputs the keys that the application writes; null if the keys get no accessors
   */
  public record Request(
      Element owner,
      String file,
      String id,
      List<String> with,
      @Nullable List<String> inputs,
      XmlRelease release,
      Origin origin) {}

  private final Destination destination;
  private final BuilderFrontEnd frontEnd;
  private final Stores stores = new Stores();

  private final Map<TreeNode, Origin> stateful = new HashMap<>();
  private int count;

  public XmlSubtrees(Destination destination, BuilderFrontEnd frontEnd) {
    this.destination = destination;
    this.frontEnd = frontEnd;
  }

  /** The tree, unless mistakes were reported. Others throw a {@link Rejection}. */
  public Optional<TreeNode> build(Request request, Typed robot) {
    count++;
    Locator locator = new Locator(destination.workspace(), request.owner, request.origin);
    Path main = locator.find(request.file, null);
    locator.haveMavenRecompile(destination.workspace().host());
    try {
      XmlFile file = XmlFile.read(main);
      List<Path> with = request.with.stream().map(name -> locator.find(name, main)).toList();
      TreeFiles files = new TreeFiles(file, with, request.release);
      XmlNode tree = files.outline(request.id);
      tree.all().forEach(node -> anchor(node.origin()));
      for (XmlFile source : files.sources()) {
        locator.hiddenFromGradle(source).ifPresent(frontEnd::report);
      }
      int before = stores.all().size();
      Optional<TreeNode> built =
          new Binder(destination, robot, stores, frontEnd).bind(tree, files, request.inputs);
      if (built.isPresent() && stores.all().size() > before) {
        stateful.put(built.get(), request.origin);
      }
      return built;
    } catch (Rejection rejection) {
      anchor(rejection.finding().origin());
      throw rejection;
    }
  }

  /** How many trees have been asked for. Each has keys of its own, so none may be reused. */
  public int count() {
    return count;
  }

  /** The target with the fields that the keys so far need, for the placeholder of a broken tree. */
  public Target withKeys(Target target) {
    return target.with(stores.all());
  }

  /** The target, with all the fields that the finished tree needs. */
  public Target complete(Target target, Occurrence root) {
    Set<TreeNode> seen = new HashSet<>();
    for (Occurrence at : root.subtree()) {
      Origin call = stateful.get(at.node());
      if (call != null && !seen.add(at.node())) {
        throw XmlMessages.STATEFUL_SUBTREE_REUSED.reject(call);
      }
    }
    return withKeys(target);
  }

  private void anchor(Origin origin) {
    Anchors anchors = destination.workspace().anchors();
    if (anchors.of(origin).isEmpty()) {
      anchors.attach(origin, destination.tree());
    }
  }
}
