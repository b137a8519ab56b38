package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.finding.Spelling;
import dev.espalier.compiler.internal.keys.KeyFlow;
import dev.espalier.compiler.internal.keys.KeyUsage;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.TreeFiles;
import dev.espalier.compiler.internal.xml.XmlNames;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.processor.internal.resolve.Destination;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds one outline to a robot. Independent mistakes are reported together, stage by stage. */
public final class Binder {
  private final PortTypes types;
  private final RobotParts parts;
  private final Stores stores;
  private final BuilderFrontEnd surroundings;
  private final Map<XmlNode, NodeCall> calls = new LinkedHashMap<>();
  private boolean failed;

  public Binder(Destination destination, Typed robot, Stores stores, BuilderFrontEnd surroundings) {
    this.stores = stores;
    this.surroundings = surroundings;
    types = new PortTypes(destination);
    parts = new RobotParts(destination, robot);
  }

  /**
   * The tree, unless mistakes were reported.
   *
   * @param inputs the keys that the application writes; null if the keys get no accessors
   */
  public Optional<TreeNode> bind(XmlNode tree, TreeFiles files, @Nullable List<String> inputs) {
    tree.all().forEach(node -> attempt(() -> resolve(node, files)));
    if (failed) {
      return Optional.empty();
    }
    Enums enums = new Enums(types, parts, stores, calls.values());
    KeyUsage usage =
        new KeyUsage(tree, new RobotNames(parts, enums, surroundings.actions(), calls));
    KeyFields fields = new KeyFields(types, parts, usage);
    KeyFlow flow =
        new KeyFlow(
            tree,
            usage,
            key ->
                fields.of(key).isPresent()
                    || (key.isRoot() && inputs != null && inputs.contains(key.name())));
    Literals literals = new Literals(types, parts, stores);
    KeyTypes keyTypes = new KeyTypes(types, usage, flow, enums, calls, fields);
    Cells cells = new Cells(types, stores, literals, usage, fields, keyTypes);
    cells.declare(inputs);
    KeyChecks.findings(tree, usage, flow, inputs != null).forEach(this::report);
    Context context = new Context(types, literals, stores, enums, usage, cells, this::report);
    TreeNode top =
        build(context, new CustomNodes(context, surroundings), tree.children().get(0), null);
    return failed
        ? Optional.empty()
        : Optional.of(
            new NodeFactory(tree)
                .wrap(Imports.of(tree, usage, fields, Models.of(calls, types)), List.of(top)));
  }

  private void resolve(XmlNode node, TreeFiles files) {
    if (node.isSubtree() && !node.children().isEmpty()) {
      return;
    }
    List<RobotParts.Callee> candidates = parts.named(node);
    if (!candidates.isEmpty()) {
      calls.put(node, NodeCall.of(node, candidates, types));
    } else if (node.isSubtree()) {
      throw files.unknownTree(
          node.id(),
          node.origin(),
          "add its file or folder with with = \"..\", or write it as a static method of the robot that takes the TreeBuilder.");
    } else {
      node.builtin().orElseThrow(() -> unknown(node, files)).check(node);
    }
  }

  private Rejection unknown(XmlNode node, TreeFiles files) {
    String id = node.id();
    String annotation = node.children().isEmpty() ? "@Action or @Condition" : "@Control";
    String advice =
        files.defines(id)
            ? "it is a tree: write <SubTree ID=\"" + id + "\"/>."
            : parts
                .unannotated(id)
                .map(name -> "annotate \"" + name + "\" with " + annotation + ".")
                .orElseGet(
                    () ->
                        Spelling.suggest(
                            id,
                            Stream.concat(parts.ids().stream(), Builtin.ids().stream()).toList(),
                            "add a method \""
                                + XmlNames.camel(id)
                                + "\" with "
                                + annotation
                                + "."));
    return Problem.UNKNOWN_NODE.reject(
        node.origin(), id, PortTypes.brief(parts.robot.type()), advice);
  }

  private TreeNode build(
      Context context, CustomNodes custom, XmlNode node, @Nullable HeldSlot slot) {
    NodeCall call = calls.get(node);
    Optional<Traits> traits =
        call == null ? node.builtin().flatMap(Builtin::traits) : Optional.empty();
    List<TreeNode> children = new ArrayList<>();
    List<TreeNode> before = new ArrayList<>();
    for (XmlNode child : node.children()) {
      int index = children.size();
      // The last child of a pipeline ends it, and so is never ticked again.
      boolean holds =
          traits
              .filter(own -> own.holds(index))
              .filter(own -> !own.isOrdered() || index < node.children().size() - 1)
              .isPresent();
      HeldSlot held = holds ? new HeldSlot(context, child) : null;
      children.add(build(context, custom, child, held));
      Optional.ofNullable(held).flatMap(HeldSlot::reset).ifPresent(before::add);
    }
    NodeFactory shapes = new NodeFactory(node);
    List<TreeNode> built = new ArrayList<>();
    attempt(
        () -> {
          TreeNode plain =
              call != null
                  ? custom.build(node, call, parts.robot, children)
                  : node.isSubtree()
                      ? shapes.wrap(Detail.NONE, children)
                      : new Builtins(context, node, children)
                          .build(node.builtin().orElseThrow(), slot);
          built.add(new Conditions(context, node).around(shapes.after(before, plain), slot));
        });
    return built.isEmpty() ? shapes.constant(Outcome.SUCCESS) : built.get(0);
  }

  private void report(Finding finding) {
    failed |= !finding.problem().isWarning();
    surroundings.report(finding);
  }

  private void attempt(Runnable work) {
    try {
      work.run();
    } catch (Rejection rejection) {
      if (rejection.finding().problem() == Problem.TREE_TOO_LARGE) {
        throw rejection;
      }
      report(rejection.finding());
    }
  }
}
