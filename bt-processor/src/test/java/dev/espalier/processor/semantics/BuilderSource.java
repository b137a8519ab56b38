package dev.espalier.processor.semantics;

import dev.espalier.annotations.Handover;
import dev.espalier.processor.oracle.Kind;
import dev.espalier.processor.oracle.Spec;
import dev.espalier.processor.oracle.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a {@link Spec} as builder calls over a {@link StubRobot}. */
final class BuilderSource {
  /** Larger subtrees get a method of their own, as javac limits a method to 64 kB. */
  private static final int MAX_INLINE_NODES = 40;

  private final StringBuilder members = new StringBuilder();
  private final Set<Integer> enumSizes = new HashSet<>();
  private int serial;

  private BuilderSource() {}

  /** A class that declares the tree once for each handover order. */
  static String of(String className, Spec tree) {
    BuilderSource source = new BuilderSource();
    String root = source.subtreeMethod(tree);
    for (Handover order : Handover.values()) {
      source.members.append(
          """
            @BehaviorTree(value = "%s", handover = Handover.%s)
            static Node<StubRobot> tree%d(TreeBuilder<StubRobot> bt) { return %s; }
          """
              .formatted(treeName(className, order), order, order.ordinal(), root));
    }
    return TreeClasses.source(className, source.members.toString());
  }

  static String treeName(String className, Handover order) {
    return className + (order == Handover.HALT_FIRST ? "HaltFirst" : "StartFirst");
  }

  private String subtreeMethod(Spec spec) {
    String body = node(spec, null);
    String name = "part" + ++serial;
    members.append(
        "  static Node<StubRobot> %s(TreeBuilder<StubRobot> bt) {\n    return %s;\n  }\n"
            .formatted(name, body));
    return name + "(bt)";
  }

  /** The item is the expression for that of the innermost loop, or null outside all loops. */
  private String node(Spec spec, String item) {
    Kind kind = spec.kind();
    if (kind.isLeaf() || kind == Kind.PURE_TEST) {
      return "bt" + child(spec, item);
    }
    if (kind.isLoopOverItems()) {
      return loop(spec);
    }
    if (kind == Kind.SWITCH_ON || kind == Kind.SWITCH_OTHERWISE) {
      return switchOn(spec, item);
    }
    if (kind == Kind.WEIGHTED) {
      return IntStream.range(0, spec.children().size())
          .mapToObj(
              i ->
                  "\n      .option(%d, %s)"
                      .formatted(spec.number(i), subtree(spec.children().get(i), item)))
          .collect(Collectors.joining("", "bt.weighted()", ""));
    }
    if (kind == Kind.PRIORITIES) {
      return priorities(spec, item);
    }
    StringBuilder calls = new StringBuilder("bt.").append(opening(spec));
    for (int i = 0; i < spec.children().size(); i++) {
      Spec child = spec.children().get(i);
      if (kind == Kind.WHEN) {
        calls.append(i == 0 ? ".then(" : ".otherwise(").append(subtree(child, item)).append(')');
      } else {
        calls.append("\n      ").append(child(child, item));
      }
    }
    return calls.toString();
  }

  private String subtree(Spec spec, String item) {
    return item == null && spec.size() > MAX_INLINE_NODES ? subtreeMethod(spec) : node(spec, item);
  }

  private String child(Spec spec, String item) {
    return switch (spec.kind()) {
      case CONDITION -> ".condition(" + call("test", spec) + ")";
      case INSTANT -> action("instant", spec);
      case VOID -> action("effect", spec);
      case ACTION -> action("action", spec);
      case PLAIN_ACTION -> action("plain", spec);
      case ENDING_ACTION -> action("ending", spec);
      case HOOKED_ACTION -> action("hooked", spec);
      case FUTURE -> action("future", spec);
      case STAGE -> action("stage", spec);
      case ITEM_ACTION ->
          ".action(r -> r.visit(\"%s\", %s))".formatted(spec.name(), item == null ? "-1" : item);
      case BEHAVIOR -> ".behavior(" + call("nested", spec) + ")";
      case SUCCEED, FAIL, SLEEP, SLEEP_READ, WAIT_UNTIL, CHANCE -> "." + opening(spec);
      case PURE_TEST -> ".condition(" + node(spec.children().get(0), item) + ")";
      default -> ".child(" + subtree(spec, item) + ")";
    };
  }

  private static String opening(Spec spec) {
    String word = spec.kind().word().replace("Read", "");
    String numbers = spec.numbers().stream().map(String::valueOf).collect(Collectors.joining(", "));
    return switch (spec.kind()) {
      case SLEEP, TIMEOUT, DELAY, COOLDOWN -> word + "(" + numbers + ", MILLISECONDS)";
      case SLEEP_READ, TIMEOUT_READ, DELAY_READ, COOLDOWN_READ ->
          word + "(r -> " + read(spec, World.TIMES) + " - 1, MILLISECONDS)";
      case REPEAT_READ, RETRY_READ -> word + "(r -> " + read(spec, World.COUNTS) + ")";
      case WAIT_UNTIL, WHEN, UNTIL -> word + "(" + call("test", spec) + ")";
      case ON_END -> "onEnd(" + call("instant", spec) + ")";
      case FAIL_ON ->
          spec.number(0) == 1 ? "failOn(RuntimeException.class)" : "failOn(Error.class)";
      case CHANCE -> "chance(" + spec.number(0) / 100.0 + ")";
      case PARALLEL_COUNTS -> "parallel(" + numbers + ")";
      case GATE ->
          "decorator((StubRobot r, Child c) -> r.controller(\"%s\").gate(c))"
              .formatted(spec.name());
      case EVERY_OTHER ->
          "decorator((StubRobot r, Child c, Controls.Toggle t) -> r.everyOther(\"%s\", c, t))"
              .formatted(spec.name());
      case BACKWARDS, STUBBORN ->
          "control((StubRobot r, Children c) -> r.controller(\"%s\").%s(c))"
              .formatted(spec.name(), word);
      default -> word + "(" + numbers + ")";
    };
  }

  private String loop(Spec spec) {
    String item = "item" + ++serial;
    Spec body = spec.children().get(0);
    String loop =
        spec.kind().name().contains("INDEX")
            ? "bt.forEachIndex(r -> %s, %s -> %s)"
                .formatted(read(spec, World.COUNTS), item, node(body, item))
            : "bt.forEach(%s, %s -> %s)"
                .formatted(call("items", spec), item, node(body, item + ".number"));
    return spec.kind().name().endsWith("MEMORY") ? loop + ".withMemory()" : loop;
  }

  private String priorities(Spec spec, String item) {
    StringBuilder calls = new StringBuilder("bt.priorities()");
    List<Spec> children = spec.children();
    for (int i = 0; i < children.size(); i += 2) {
      boolean isLatch = (spec.number(0) >> i / 2 & 1) != 0;
      calls.append(
          i + 1 == children.size()
              ? "\n      .otherwise(%s)".formatted(subtree(children.get(i), item))
              : "\n      .%s(%s, %s)"
                  .formatted(
                      isLatch ? "latch" : "when",
                      call("test", children.get(i)),
                      subtree(children.get(i + 1), item)));
    }
    return calls.toString();
  }

  private String switchOn(Spec spec, String item) {
    int size = spec.children().size();
    boolean otherwise = spec.kind() == Kind.SWITCH_OTHERWISE;
    String type = modeEnum(size);
    StringBuilder calls =
        new StringBuilder(
            "bt.switchOn(r -> %s.READINGS[%s])"
                .formatted(type, read(spec, otherwise ? size + 1 : size)));
    for (int i = 0; i < size; i++) {
      calls
          .append("\n      ")
          .append(otherwise && i == size - 1 ? ".otherwise(" : ".when(" + type + ".M" + i + ", ")
          .append(subtree(spec.children().get(i), item))
          .append(')');
    }
    return calls.toString();
  }

  /** The constants are declared backwards, so that an ordinal is not the number of its case. */
  private String modeEnum(int size) {
    String type = "Mode" + size;
    if (enumSizes.add(size)) {
      List<String> constants = new ArrayList<>();
      IntStream.range(0, size).forEach(i -> constants.add("M" + i));
      String readings = String.join(", ", constants);
      Collections.reverse(constants);
      members.append(
          "  enum %s { %s; static final %s[] READINGS = {%s, null}; }\n"
              .formatted(type, String.join(", ", constants), type, readings));
    }
    return type;
  }

  private static String action(String method, Spec spec) {
    return ".action(" + call(method, spec) + ")";
  }

  private static String call(String method, Spec spec) {
    return "r -> r.%s(\"%s\")".formatted(method, spec.name());
  }

  private static String read(Spec spec, int bound) {
    return "r.read(\"%s\", %d)".formatted(spec.name(), bound);
  }
}
