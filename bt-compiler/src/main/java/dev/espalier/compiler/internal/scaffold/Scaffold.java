package dev.espalier.compiler.internal.scaffold;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.finding.XmlMessages;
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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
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
        throw files.unknownTree(XmlMessages.UNKNOWN_SUBTREE_IN_SCAFFOLD, node.id(), node.origin());
      }
    }
    boolean usesNav2 = Navigation2.isUsedBy(tree.all());
    for (List<XmlNode> nodes : places.values()) {
      String id = nodes.get(0).id();
      NodeModel model =
          (usesNav2 ? Navigation2.model(nodes, files.model(id)) : files.model(id)).orElse(null);
      if (isCustom(nodes, model)) {
        stubs.put(id, new Stub(nodes, model, usesNav2 && Navigation2.isInstant(id)));
      }
    }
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
    scaffold.makeUnsetPortsOptional(
        usage, new KeyFlow(tree, usage, key -> key.isRoot() && inputs.contains(key.name())));
    writer.methods(scaffold.stubs.values());
    List<String> paths = with.stream().map(path -> relative(file, path)).toList();
    String fileName = String.valueOf(file.getFileName());
    return new Source(writer.source(fileName, treeId, paths, inputs, release), release);
  }

  /** The path as seen from the file's folder. */
  private static String relative(Path file, Path path) {
    Path folder = file.toAbsolutePath().normalize().resolveSibling("");
    String relative = folder.relativize(path.toAbsolutePath().normalize()).toString();
    return relative.isEmpty() ? "." : relative.replace(File.separatorChar, '/');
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
              && !model.ports().stream().allMatch(port -> builtin.ports().contains(port.name()));
      boolean isSleep = builtin.takes(Parameters.TIME) && builtin.maxChildren() == 0;
      boolean isOwnSleep = isSleep && first.isFormat3() && first.children().isEmpty();
      if (isDeclared || !builtin.isStandard() || isOwnSleep) {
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
        throw XmlMessages.MISSPELT_BUILTIN.reject(
            node.origin(), node.id(), "the robot", builtin.id());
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

  /** A port whose key may be unset must be optional to its node. Anything else would throw. */
  private void makeUnsetPortsOptional(KeyUsage usage, KeyFlow flow) {
    Set<Variable> unwritten = new LinkedHashSet<>();
    usage.unwritten().forEach(event -> unwritten.add(event.variable));
    unwritten.removeIf(Variable::isRoot);
    for (KeyUsage.Event event :
        unwritten.stream().flatMap(key -> usage.of(key).stream()).toList()) {
      if (usage.isTooEarly(event) && !isPort(event)) {
        throw usage.refusal(event, false);
      }
    }
    for (KeyUsage.Event read : flow.unsetReads()) {
      if (isPort(read)) {
        Objects.requireNonNull(stubs.get(read.node.id())).ports.stream()
            .filter(port -> port.name.equals(read.use.port()))
            .forEach(port -> port.mayBeMissing = true);
      }
    }
    Predicate<Variable> hasNoValue =
        key -> unwritten.contains(key) || key.initial().filter(String::isBlank).isPresent();
    for (Stub.Port port : stubs.values().stream().flatMap(stub -> stub.ports.stream()).toList()) {
      port.mayBeMissing |= port.variables(usage).anyMatch(hasNoValue);
    }
  }

  /** Whether a later node produces the key, so that the ports before it do without at first. */
  private boolean isFeedback(KeyUsage usage, Variable key) {
    List<KeyUsage.Event> uses = usage.of(key);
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
