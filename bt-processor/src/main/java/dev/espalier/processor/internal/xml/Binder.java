package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.keys.KeyFlow;
import dev.espalier.compiler.internal.keys.KeyUsage;
import dev.espalier.compiler.internal.keys.Variable;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.Imported;
import dev.espalier.compiler.internal.xml.TreeFiles;
import dev.espalier.compiler.internal.xml.XmlNames;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.processor.internal.resolve.Destination;
import dev.espalier.processor.internal.resolve.LeafBinder;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds one XML tree to a robot. Independent mistakes are reported together, stage by stage. */
final class Binder {
  private final PortTypes types;
  private final RobotParts parts;
  private final Stores stores;
  private final BuilderFrontEnd frontEnd;
  private final Map<XmlNode, NodeCall> calls = new LinkedHashMap<>();
  private boolean failed;

  Binder(Destination destination, Typed robot, Stores stores, BuilderFrontEnd frontEnd) {
    this.stores = stores;
    this.frontEnd = frontEnd;
    types = new PortTypes(destination);
    parts = new RobotParts(destination, robot);
  }

  /**
   * The tree, unless mistakes were reported.
   *
   * @param inputs the keys that the application writes; null if the keys get no accessors
   */
  Optional<TreeNode> bind(XmlNode tree, TreeFiles files, @Nullable List<String> inputs) {
    for (XmlNode node : tree.all()) {
      try {
        resolve(node, files);
      } catch (Rejection rejection) {
        report(rejection);
      }
    }
    if (failed) {
      return Optional.empty();
    }
    Enums enums = new Enums(types, parts, stores, calls.values());
    KeyUsage usage = new KeyUsage(tree, new RobotNames(parts, enums, frontEnd.actions(), calls));
    Map<Variable, KeyField> fields = KeyField.find(types, parts, usage);
    List<String> given = Objects.requireNonNullElse(inputs, List.of());
    Predicate<Variable> isInput = key -> key.isRoot() && given.contains(key.name());
    KeyFlow flow = new KeyFlow(tree, usage, isInput.or(fields::containsKey));
    Literals literals = new Literals(types, parts, stores);
    KeyTypes keyTypes = new KeyTypes(types, usage, flow, enums, calls, fields);
    Cells cells = new Cells(literals, usage);
    cells.declare(keyTypes, fields, inputs);
    KeyChecks.findings(tree, usage, flow, inputs != null).forEach(this::report);
    Context context = new Context(types, literals, stores, enums, usage, keyTypes, cells, frontEnd);
    TreeNode top = build(context, new LeafBinder(types.destination), tree.children().get(0), null);
    if (failed) {
      return Optional.empty();
    }
    Imported imported = Imports.of(tree, usage, fields.keySet(), Models.of(calls, types));
    return Optional.of(new NodeFactory(tree).wrap(imported, List.of(top)));
  }

  private void resolve(XmlNode node, TreeFiles files) {
    if (node.isSubtree() && !node.children().isEmpty()) {
      return;
    }
    List<RobotParts.Callee> candidates = parts.named(node);
    if (!candidates.isEmpty()) {
      calls.put(node, NodeCall.of(node, candidates, types));
    } else if (node.isSubtree()) {
      throw files.unknownTree(XmlMessages.UNKNOWN_SUBTREE, node.id(), node.origin());
    } else {
      node.builtin().orElseThrow(() -> unknown(node, files)).check(node);
    }
  }

  private Rejection unknown(XmlNode node, TreeFiles files) {
    String id = node.id();
    String annotation = node.children().isEmpty() ? "@Action or @Condition" : "@Control";
    Optional<String> unannotated = parts.unannotated(id);
    List<String> known = Stream.concat(parts.nodeIds.stream(), Builtin.ids().stream()).toList();
    Message message = XmlMessages.UNKNOWN_NODE.suggesting(id, known);
    if (files.defines(id)) {
      message = XmlMessages.TREE_AS_NODE;
    } else if (unannotated.isPresent()) {
      message = XmlMessages.NODE_NOT_ANNOTATED;
    }
    String method = unannotated.orElse(XmlNames.camel(id));
    return message.reject(
        node.origin(), id, PortTypes.brief(parts.robot.type()), method, annotation);
  }

  private TreeNode build(
      Context context, LeafBinder leaves, XmlNode node, @Nullable HeldSlot slot) {
    NodeCall call = calls.get(node);
    Traits traits = call == null ? node.builtin().flatMap(Builtin::traits).orElse(null) : null;
    List<TreeNode> children = new ArrayList<>();
    List<TreeNode> before = new ArrayList<>();
    for (XmlNode child : node.children()) {
      int index = children.size();
      // The last child of a pipeline ends it, and so is never ticked again.
      boolean isLast = index == node.children().size() - 1;
      boolean holds = traits != null && traits.holds(index) && !(traits.isOrdered() && isLast);
      HeldSlot held = new HeldSlot(context, child);
      children.add(build(context, leaves, child, holds ? held : null));
      held.reset().ifPresent(before::add);
    }
    NodeFactory factory = new NodeFactory(node);
    try {
      TreeNode plain;
      if (call != null) {
        plain = new CustomNodes(context, node, leaves).build(call, parts.robot, children);
      } else if (node.isSubtree()) {
        plain = factory.wrap(Detail.NONE, children);
      } else {
        plain = new Builtins(context, node, children).build(node.builtin().orElseThrow(), slot);
      }
      return new Conditions(context, node).around(factory.after(before, plain), slot);
    } catch (Rejection rejection) {
      report(rejection);
      return factory.constant(Outcome.SUCCESS);
    }
  }

  private void report(Finding finding) {
    failed |= !finding.problem().isWarning();
    frontEnd.report(finding);
  }

  private void report(Rejection rejection) {
    if (rejection.finding().problem() == Problem.TREE_TOO_LARGE) {
      throw rejection;
    }
    report(rejection.finding());
  }
}
