package dev.espalier.benchmarks.synthetic;

import dev.espalier.benchmarks.synthetic.Sketch.Form;
import java.util.List;

/**
 * Writes a priority tree as one would by hand, to show what is within reach: nested ifs, and one
 * cursor. It refuses re-entry and halts after a throw. But it never tests for a requested halt, and
 * it halts a branch only when the next one starts, so it keeps fewer promises than a generated
 * class.
 */
final class CursorSource {
  static final String CLASS = "ByHand";

  private final boolean hooks;
  private final StringBuilder methods = new StringBuilder();
  private final StringBuilder halts = new StringBuilder();
  private int actions;
  private int subtrees;

  private CursorSource(boolean hooks) {
    this.hooks = hooks;
  }

  static String of(Sketch tree, boolean hooks) {
    CursorSource source = new CursorSource(hooks);
    String root = source.method(tree);
    return """
        import dev.espalier.runtime.*;

        public final class %s implements Behavior {
          private final Agent agent;
          private int cursor;
          private boolean busy;

          public %1$s(Agent agent) { this.agent = agent; }

          public Status tick() {
            if (busy) throw new IllegalStateException();
            busy = true;
            Status result;
            try {
              result = %s(agent);
            } catch (Throwable thrown) {
              halt();
              busy = false;
              throw thrown;
            }
            busy = false;
            return result;
          }

          public Status status() { return cursor == 0 ? Status.FAILURE : Status.RUNNING; }
          public void halt() { start(0); }
          public void requestHalt() { throw new UnsupportedOperationException(); }
          public void reset() { halt(); }

          private void start(int action) {
            switch (cursor) {
        %s    }
            cursor = action;
          }

          private Status end(Status result) {
            cursor = 0;
            return java.util.Objects.requireNonNull(result);
          }
        %s}
        """
        .formatted(CLASS, root, source.halts, source.methods);
  }

  private String method(Sketch node) {
    String name = "subtree" + subtrees++;
    String body = node.form() == Form.PRIORITIES ? branches(node) : steps(node);
    methods.append("private Status %s(Agent agent) {\n%s}\n".formatted(name, body));
    return name;
  }

  private String branches(Sketch node) {
    StringBuilder code = new StringBuilder();
    for (Sketch branch : node.children()) {
      if (branch.form() == Form.GUARDED) {
        code.append(
            "if (agent.%s()) {\n%s}\n"
                .formatted(branch.children().get(0).method(), body(branch.children().get(1))));
      } else {
        code.append(body(branch));
      }
    }
    return code.toString();
  }

  private String body(Sketch node) {
    return node.form() == Form.PRIORITIES
        ? "return %s(agent);\n".formatted(method(node))
        : steps(node);
  }

  /** No action of such a tree fails. */
  private String steps(Sketch node) {
    List<Sketch> steps = node.isLeaf() ? List.of(node) : node.children();
    int last = actions + steps.size();
    StringBuilder code = new StringBuilder("Status status;\n");
    for (Sketch step : steps) {
      int number = ++actions;
      String call =
          "if (cursor != %d) start(%1$d);\nstatus = agent.%s();\nif (status == Status.RUNNING) return status;\n"
              .formatted(number, step.method());
      code.append(
          number == last
              ? call + "return end(status);\n"
              : "if (cursor <= %d || cursor > %d) {\n%send(status);\n}\n"
                  .formatted(number, last, call));
      halts.append(
          hooks ? "case %d: agent.halt%s(); break;\n".formatted(number, step.method()) : "");
    }
    return code.toString();
  }
}
