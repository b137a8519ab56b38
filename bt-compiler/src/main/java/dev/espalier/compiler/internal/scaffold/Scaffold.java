package dev.espalier.compiler.internal.scaffold;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.keys.KeyFlow;
import dev.espalier.compiler.internal.keys.KeyUsage;
import dev.espalier.compiler.internal.keys.Use;
import dev.espalier.compiler.internal.keys.Variable;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.script.ScriptExpr;
import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.NodeModel;
import dev.espalier.compiler.internal.xml.TreeFiles;
import dev.espalier.compiler.internal.xml.XmlFile;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.compiler.internal.xml.XmlRelease;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out what a robot class needs for a tree to compile. */
public final class Scaffold implements KeyUsage.Robot {
  private final Map<String, Stub> stubs = new LinkedHashMap<>();
  private final Set<String> constants = new TreeSet<>();

  private Scaffold(TreeFiles files, XmlNode tree) {
    Map<String, List<XmlNode>> places = new LinkedHashMap<>();
    for (XmlNode node : tree.all()) {
      if (!node.isSubtree()) {
        places.computeIfAbsent(node.id(), id -> new ArrayList<>()).add(node);
      } else if (node.children().isEmpty()) {
        throw files.unknownTree(node.id(), node.origin(), "add its file or folder with --with.");
      }
    }
    boolean navigates = Navigation2.isUsedBy(tree.all());
    places.forEach(
        (id, nodes) -> {
          NodeModel model =
              (navigates ? Navigation2.model(nodes, files.model(id)) : files.model(id))
                  .orElse(null);
          if (isCustom(nodes, model)) {
            stubs.put(id, new Stub(nodes, model, navigates && Navigation2.isInstant(id)));
          }
        });
  }

  /** A robot class, and the release that its annotation names. */
  public record Source(String text, XmlRelease release) {}

  /** Faults in the XML throw a {@link Rejection}. A release that is not stated is guessed. */
  public static Source source(
      ClassName name, Path file, String treeId, List<Path> with, XmlRelease stated) {
    XmlFile main = XmlFile.read(file);
    XmlRelease release =
        stated != XmlRelease.UNSTATED
            ? stated
            : Releases.guess(main, new TreeFiles(main, with, stated).outline(treeId));
    TreeFiles files = new TreeFiles(main, with, release);
    XmlNode tree = files.outline(treeId);
    Scaffold scaffold = new Scaffold(files, tree);
    KeyUsage usage = new KeyUsage(tree, scaffold);
    if (scaffold.findConstants(usage)) {
      usage = new KeyUsage(tree, scaffold);
    }
    PortTyping typing = new PortTyping(usage, scaffold.stubs.values());
    RobotWriter writer = new RobotWriter(name);
    List<String> inputs = new ArrayList<>();
    for (KeyUsage.Event event : usage.unwritten()) {
      Variable variable = event.variable;
      if (variable.isRoot() && scaffold.constants.contains(variable.name())) {
        writer.constant(variable.name(), typing.typeOf(variable));
      } else if (variable.isRoot() && !scaffold.isFeedback(usage, variable)) {
        inputs.add(variable.name());
      }
    }
    scaffold.loosenUnwritten(
        usage, new KeyFlow(tree, usage, key -> key.isRoot() && inputs.contains(key.name())));
    scaffold.stubs.values().forEach(writer::method);
    Path folder = file.toAbsolutePath().normalize().resolveSibling("");
    return new Source(
        writer.source(
            String.valueOf(file.getFileName()),
            treeId,
            with.stream()
                .map(
                    path ->
                        folder
                            .relativize(path.toAbsolutePath().normalize())
                            .toString()
                            .replace(File.separatorChar, '/'))
                .map(path -> path.isEmpty() ? "." : path)
                .toList(),
            inputs,
            release),
        release);
  }

  private static boolean isCustom(List<XmlNode> nodes, @Nullable NodeModel model) {
    XmlNode first = nodes.get(0);
    Builtin builtin = first.builtin().orElse(null);
    if (builtin == null) {
      if (model == null) {
        refuseMisspelt(first);
      }
      return true;
    }
    try {
      nodes.forEach(builtin::check);
      return false;
    } catch (Rejection misfit) {
      // Older trees, and those outside Navigation2, may have a node of their own under such an ID.
      boolean isDeclared =
          model != null
              && !builtin
                  .ports()
                  .containsAll(model.ports().stream().map(NodeModel.PortModel::name).toList());
      if (isDeclared
          || !builtin.isStandard()
          || (first.isFormat3()
              && first.children().isEmpty()
              && builtin.takes(Parameters.TIME)
              && builtin.maxChildren() == 0)) {
        return true;
      }
      throw misfit;
    }
  }

  private static void refuseMisspelt(XmlNode node) {
    for (String id : Builtin.ids()) {
      Builtin builtin = Builtin.named(id).orElseThrow();
      if (builtin.isStandard()
          && builtin.id().equalsIgnoreCase(node.id())
          && builtin.maxChildren() > 0
          && !node.children().isEmpty()) {
        throw Problem.UNKNOWN_NODE.reject(
            node.origin(),
            node.id(),
            "the robot",
            "did you mean \""
                + builtin.id()
                + "\"? If it is a node of your own, declare it in a TreeNodesModel.");
      }
    }
  }

  /** A name in capitals that a subtree's script reads and nothing writes is one of C++'s enums. */
  private boolean findConstants(KeyUsage usage) {
    for (KeyUsage.Event event : usage.unwritten()) {
      if (!event.variable.isRoot()
          && event.use.key().matches("[A-Z][A-Z0-9_]*")
          && !isPort(event)) {
        constants.add(event.use.key());
      }
    }
    return !constants.isEmpty();
  }

  /**
   * A port whose key may be unset must be one that its node does without. Anything else would
   * throw.
   */
  private void loosenUnwritten(KeyUsage usage, KeyFlow flow) {
    for (KeyUsage.Event first : usage.unwritten()) {
      if (!first.variable.isRoot()) {
        usage.events().getOrDefault(first.variable, List.of()).stream()
            .filter(event -> usage.isTooEarly(event) && !isPort(event))
            .findFirst()
            .ifPresent(
                event -> {
                  throw usage.refusal(event, "");
                });
      }
    }
    Set<Variable> unwritten =
        usage.unwritten().stream()
            .map(event -> event.variable)
            .filter(variable -> !variable.isRoot())
            .collect(Collectors.toSet());
    for (KeyUsage.Event read : flow.unsetReads()) {
      if (isPort(read)) {
        Objects.requireNonNull(stubs.get(read.node.id())).ports.stream()
            .filter(port -> port.name.equals(read.use.port()))
            .forEach(port -> port.mayBeMissing = true);
      }
    }
    for (Stub stub : stubs.values()) {
      for (Stub.Port port : stub.ports) {
        port.keys.forEach(
            (place, key) -> {
              Variable variable = usage.variable(place, key);
              port.mayBeMissing |=
                  unwritten.contains(variable)
                      || variable.initial().filter(String::isBlank).isPresent();
            });
      }
    }
  }

  /** Whether a later node produces the key, so that the ports before it do without at first. */
  private boolean isFeedback(KeyUsage usage, Variable key) {
    List<KeyUsage.Event> uses = usage.events().getOrDefault(key, List.of());
    Set<XmlNode> readers =
        uses.stream()
            .filter(use -> !use.use.writes())
            .map(use -> use.node)
            .collect(Collectors.toSet());
    return uses.stream().filter(usage::isTooEarly).allMatch(this::isPort)
        && uses.stream()
            .anyMatch(use -> use.use.writes() && isPort(use) && !readers.contains(use.node));
  }

  private boolean isPort(KeyUsage.Event event) {
    return uses(event.node).filter(uses -> uses.contains(event.use)).isPresent();
  }

  @Override
  public Optional<List<Use>> uses(XmlNode node) {
    return Optional.ofNullable(node.isSubtree() ? null : stubs.get(node.id()))
        .map(stub -> stub.uses(node));
  }

  @Override
  public Set<Outcome> outcomes(XmlNode node) {
    return Objects.requireNonNull(stubs.get(node.id())).isInstant()
        ? EnumSet.of(Outcome.SUCCESS, Outcome.FAILURE)
        : EnumSet.of(Outcome.SUCCESS, Outcome.FAILURE, Outcome.RUNNING);
  }

  @Override
  public Optional<ScriptExpr> constant(String name) {
    return constants.contains(name)
        ? Optional.of(new ScriptExpr.Name("@" + name))
        : Optional.empty();
  }
}
