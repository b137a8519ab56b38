package dev.espalier.compiler;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.Backend;
import dev.espalier.compiler.internal.check.WorstTick;
import dev.espalier.compiler.internal.emit.Emitter;
import dev.espalier.compiler.internal.emit.Outlines;
import dev.espalier.compiler.internal.export.Exporter;
import dev.espalier.compiler.internal.ir.Lowered;
import dev.espalier.compiler.internal.ir.Program;
import dev.espalier.compiler.internal.lower.Lowering;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Store;
import dev.espalier.compiler.internal.model.Target;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.pack.Inspection;
import dev.espalier.compiler.internal.pack.Packer;
import dev.espalier.compiler.internal.store.TreeFormat;
import dev.espalier.compiler.internal.store.TreeReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** A tree as the processor left it beside its class. Generated code never reads this. */
public final class StoredTree {
  /** Where stored trees are, among the classes. */
  public static final String FOLDER = TreeFormat.FOLDER;

  /** The most levels that a tree has. */
  public static final int MAX_DEPTH = TreeNode.MAX_DEPTH;

  /** The source of a twin, with all that it asks its robot, and the number of its timers. */
  public record TwinSource(String code, List<Input> inputs, int timers) {}

  private final TreeModel model;
  private final List<NodeInfo> nodes = new ArrayList<>();

  private StoredTree(TreeModel model) {
    this.model = model;
    model.root().subtree().forEach(at -> nodes.add(new NodeInfo(at, nodes)));
  }

  /** Where that of the class with this binary name is, on the class path. */
  public static String resource(String className) {
    return TreeFormat.resource(className);
  }

  /** A file that is damaged, or of another version of the format, is an IOException. */
  public static StoredTree read(InputStream file) throws IOException {
    return new StoredTree(TreeReader.read(file));
  }

  /** The simple name of its class. */
  public String name() {
    return model.target().name().simpleName();
  }

  public NodeInfo root() {
    return nodes.get(nodes.size() - 1);
  }

  /** The text that the runtime's {@code Outline} reads. */
  public String outline() {
    return Backend.onDeepStack(() -> Outlines.of(model));
  }

  /** The tree as XML. */
  public String export() {
    return Backend.onDeepStack(() -> Exporter.xml(model));
  }

  /** The leaves that the costliest tick calls, in order; of a very long tick, the first ones. */
  public record Calls(long total, List<NodeInfo> leaves) {}

  public Calls worstTick(ToLongFunction<NodeInfo> cost) {
    WorstTick worst =
        Backend.onDeepStack(
            () -> WorstTick.of(model.root(), at -> cost.applyAsLong(nodes.get(at.number()))));
    return new Calls(
        worst.total(), worst.calls().stream().map(at -> nodes.get(at.number())).toList());
  }

  /**
   * The source of a traced class in the tree's own package, which is constructed from an instance
   * of the tree and shares its robot, clock, random numbers and keys.
   */
  public String tracedCopy(String simpleName) {
    Target real = model.target();
    TreeModel copy = model.with(real.traced(real.name().peerClass(simpleName)), model.root());
    return Backend.onDeepStack(
        () -> Emitter.source(copy, Packer.pack(Lowering.lower(copy)), Integer.MAX_VALUE, real));
  }

  /**
   * A traced and inspectable class of a subtree, in the robot's package, that calls the robot
   * wherever the user's code would run. The checks are left out: the tree has passed them, and a
   * subtree on its own need not.
   */
  public TwinSource twin(NodeInfo root, String simpleName, Class<?> robot) {
    return Backend.onDeepStack(
        () -> {
          List<Store> flags = KeyCode.privateFlags(model.root());
          TwinRewriter.Survey survey = new TwinRewriter.Survey(flags, root.at);
          Occurrence scripted =
              Occurrence.expand(
                  root.at.rewrite(at -> new TwinRewriter(nodes.get(at.number()), survey)));
          ClassName type = ClassName.get(robot);
          Target target = new Target(type, type, List.of(), model.target().source()).with(flags);
          TreeModel twin = model.with(target.traced(type.peerClass(simpleName)), scripted);
          Lowered lowered = Lowering.lowerPlainly(twin);
          Program program = Inspection.addTo(Packer.pack(lowered), lowered.schema(), flags);
          return new TwinSource(
              Emitter.source(twin, program, Integer.MAX_VALUE),
              List.copyOf(survey.inputs),
              lowered.schema().timers().size());
        });
  }
}
