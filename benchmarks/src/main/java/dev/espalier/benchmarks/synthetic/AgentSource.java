package dev.espalier.benchmarks.synthetic;

import dev.espalier.benchmarks.support.Gdx;
import dev.espalier.benchmarks.synthetic.Sketch.Form;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the leaves that sketches call: as methods, as gdx-ai's tasks, and with a log. */
final class AgentSource {
  private static final List<Sketch> LEAVES =
      Stream.of(Form.values())
          .flatMap(form -> IntStream.range(0, form.methods).mapToObj(i -> Sketch.leaf(form, i)))
          .toList();

  private AgentSource() {}

  /** The class {@code Agent}. A leaf's annotation takes the attributes that are given for it. */
  static String agent(Function<Sketch, String> attributes, boolean hooks) {
    return """
        import dev.espalier.annotations.*;
        import dev.espalier.runtime.Status;

        public class Agent extends %s {
        %s}
        """
        .formatted(
            Senses.class.getName(), eachLeaf(leaf -> methods(leaf, attributes.apply(leaf), hooks)));
  }

  private static String methods(Sketch leaf, String attributes, boolean hooks) {
    int bit = 1 << leaf.leaf();
    int work = LEAVES.indexOf(leaf);
    String body =
        switch (leaf.form()) {
          case EVENT -> "return (events & %d) != 0;".formatted(bit);
          case READY -> "return (ready & %d) != 0;".formatted(bit);
          case MOVE ->
              "work += %d; return (done & %d) == 0 ? Status.RUNNING : Status.SUCCESS;"
                  .formatted(work, bit);
          case ATTEMPT ->
              ("work += %d; return (done & %d) == 0 ? Status.RUNNING"
                      + " : (failed & %d) == 0 ? Status.SUCCESS : Status.FAILURE;")
                  .formatted(work, bit << Form.MOVE.methods, bit);
          default -> "work += %d;".formatted(work);
        };
    String annotation = leaf.form().isCondition() ? "Condition" : "Action";
    String hook =
        "  @OnHalt(\"%1$s\") public void halt%1$s() { work -= %2$d; }\n"
            .formatted(leaf.method(), work);
    return "  @%s(%s) public %s %s() { %s }\n"
            .formatted(annotation, attributes, type(leaf), leaf.method(), body)
        + (hooks && leaf.form().isLong() ? hook : "");
  }

  /** The class {@code LoggedAgent}, which supplies the list of the calls that it has had. */
  static String loggedAgent(boolean hooks) {
    return """
        import dev.espalier.runtime.Status;
        import java.util.*;

        public class LoggedAgent extends Agent implements java.util.function.Supplier<List<String>> {
          private final List<String> calls = new ArrayList<>();
          public List<String> get() { return calls; }
        %s}
        """
        .formatted(
            eachLeaf(
                leaf ->
                    logged(type(leaf), leaf.method())
                        + (hooks && leaf.form().isLong()
                            ? logged("void", "halt" + leaf.method())
                            : "")));
  }

  private static String logged(String type, String method) {
    return "  public %1$s %2$s() { calls.add(\"%2$s\"); %3$s super.%2$s(); }\n"
        .formatted(type, method, type.equals("void") ? "" : "return");
  }

  /** The class {@code Tasks}, with a class for each leaf that has the name of its method. */
  static String tasks(boolean hooks) {
    return """
        import %s;

        public class Tasks {
        %s}
        """
        .formatted(Gdx.class.getName(), eachLeaf(leaf -> task(leaf, hooks)));
  }

  private static String task(Sketch leaf, boolean hooks) {
    String source =
        hooks && leaf.form().isLong()
            ? """
                public static final class NAME extends Gdx.LongAction<Agent> {
                  public Status execute() { return of(getObject().NAME()); }
                  protected void halted() { getObject().haltNAME(); }
                }
              """
            : """
                public static final class NAME extends Gdx.Leaf<Agent> {
                  public Status execute() { %s }
                }
              """
                .formatted(
                    leaf.form() != Form.SET
                        ? "return of(getObject().NAME());"
                        : "getObject().NAME(); return Status.SUCCEEDED;");
    return source.replace("NAME", leaf.method());
  }

  private static String type(Sketch leaf) {
    return leaf.form().isCondition() ? "boolean" : leaf.form().isLong() ? "Status" : "void";
  }

  private static String eachLeaf(Function<Sketch, String> source) {
    return LEAVES.stream().map(source).collect(Collectors.joining());
  }
}
