package dev.espalier.processor.front.xml.bind;

import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.finding.Rejection;
import dev.espalier.processor.finding.Spelling;
import dev.espalier.processor.front.xml.keys.Usage;
import dev.espalier.processor.front.xml.keys.Variable;
import dev.espalier.processor.front.xml.read.Builtin;
import dev.espalier.processor.front.xml.read.Imported;
import dev.espalier.processor.front.xml.read.Outline;
import dev.espalier.processor.front.xml.read.TreeFiles;
import dev.espalier.processor.front.xml.read.XmlNames;
import dev.espalier.processor.model.Detail;
import dev.espalier.processor.model.Kind;
import dev.espalier.processor.model.Node;
import dev.espalier.processor.resolve.Destination;
import dev.espalier.processor.resolve.Typed;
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
  private final Parts parts;
  private final Stores stores;
  private final Surroundings surroundings;
  private final Map<Outline, NodeCall> calls = new LinkedHashMap<>();
  private boolean failed;

  public Binder(Destination destination, Typed robot, Stores stores, Surroundings surroundings) {
    this.stores = stores;
    this.surroundings = surroundings;
    types = new PortTypes(destination);
    parts = new Parts(destination, robot);
  }

  /**
   * The tree, unless mistakes were reported.
   *
   * @param inputs the keys that the application writes; null if the keys get no accessors
   */
  public Optional<Node> bind(Outline tree, TreeFiles files, @Nullable List<String> inputs) {
    tree.all().forEach(node -> attempt(() -> resolve(node, files)));
    if (failed) {
      return Optional.empty();
    }
    Usage usage = new Usage(tree, new RobotNames(types, parts, calls));
    Literals literals = new Literals(types, parts, stores);
    Cells cells = new Cells(types, parts, stores, literals, usage);
    cells.declare(calls, inputs);
    for (Usage.Event event : usage.unwritten()) {
      Variable variable = event.variable;
      if (!cells.isField(variable)
          && !(variable.isRoot() && inputs != null && inputs.contains(variable.name()))) {
        failed = true;
        String advice =
            "give the robot a field of that name that is not private"
                + (inputs == null
                    ? "."
                    : ", or list it in inputs = {..} and set it from the application.");
        surroundings.report(usage.refusal(event, advice).finding());
      }
    }
    Context context = new Context(types, literals, stores, usage, cells);
    Node top =
        build(context, new CustomNodes(context, surroundings), tree.children().get(0), false);
    return failed
        ? Optional.empty()
        : Optional.of(
            new Shapes(tree)
                .named(Kind.SEQUENCE, Imported.of(tree, Models.of(calls, types)), List.of(top)));
  }

  private void resolve(Outline node, TreeFiles files) {
    if (node.isSubtree() && !node.children().isEmpty()) {
      return;
    }
    List<Parts.Callee> candidates = parts.named(node);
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

  private Rejection unknown(Outline node, TreeFiles files) {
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

  private Node build(Context context, CustomNodes custom, Outline node, boolean isHeld) {
    NodeCall call = calls.get(node);
    Optional<Kind> kind = call == null ? node.builtin().flatMap(Builtin::kind) : Optional.empty();
    List<Node> children = new ArrayList<>();
    for (Outline child : node.children()) {
      children.add(
          build(context, custom, child, kind.isPresent() && kind.get().holds(children.size())));
    }
    Shapes shapes = new Shapes(node);
    List<Node> built = new ArrayList<>();
    attempt(
        () -> {
          Node plain =
              call != null
                  ? custom.build(node, call, parts.robot, children)
                  : node.isSubtree()
                      ? shapes.named(Kind.SEQUENCE, Detail.NONE, children)
                      : new Builtins(context, node, children)
                          .build(node.builtin().orElseThrow(), isHeld);
          built.add(new Conditions(context, node).around(plain, isHeld));
        });
    return built.isEmpty() ? shapes.of(Kind.SUCCEED) : built.get(0);
  }

  private void attempt(Runnable work) {
    try {
      work.run();
    } catch (Rejection rejection) {
      if (rejection.finding().problem() == Problem.TREE_TOO_LARGE) {
        throw rejection;
      }
      failed = true;
      surroundings.report(rejection.finding());
    }
  }
}
