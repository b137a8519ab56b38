package dev.espalier.benchmarks.synthetic;

import java.util.ArrayList;
import java.util.List;

/** Writes a sketch with the builder, in subtree methods of a size that a person might write. */
final class BuilderSource {
  /** The class that the processor makes of it. */
  static final String GENERATED = "AgentTree";

  private static final int NODES_IN_A_METHOD = 25;

  private final List<String> methods = new ArrayList<>();

  private BuilderSource() {}

  /** The class {@code Plan}. Its annotation takes the attributes, each after a comma. */
  static String of(Sketch tree, String attributes) {
    BuilderSource source = new BuilderSource();
    String root = source.node(tree);
    return """
        import dev.espalier.annotations.*;
        import dev.espalier.dsl.*;

        @SuppressWarnings("espalier")
        public class Plan {
          @BehaviorTree(value = "%s"%s)
          static Node<Agent> tree(TreeBuilder<Agent> bt) {
            return %s;
          }
        %s}
        """
        .formatted(GENERATED, attributes, root, String.join("", source.methods));
  }

  private String node(Sketch node) {
    String start = "bt." + node.form().word + "()";
    List<String> calls = node.children().stream().map(this::child).toList();
    if (node.size() < NODES_IN_A_METHOD) {
      return start + String.join("", calls);
    }
    // A long chain of calls overflows javac's stack.
    String body =
        calls.size() < NODES_IN_A_METHOD
            ? "return " + start + String.join("\n        ", calls)
            : "Composite<Agent> node = %s;\n    node = node%s;\n    return node"
                .formatted(start, String.join(";\n    node = node", calls));
    String name = "part" + methods.size();
    methods.add(
        "\n  static Node<Agent> %s(TreeBuilder<Agent> bt) {\n    %s;\n  }\n".formatted(name, body));
    return name + "(bt)";
  }

  private String child(Sketch child) {
    if (!child.isLeaf()) {
      return ".child(" + node(child) + ")";
    }
    return (child.form().isCondition() ? ".condition" : ".action")
        + "(Agent::%s)".formatted(child.method());
  }
}
