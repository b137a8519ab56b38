package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.keys.Hints;
import dev.espalier.compiler.internal.kind.Call;
import dev.espalier.compiler.internal.kind.Gate;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.PortText;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Builds the built-in nodes that steer. */
final class Builtins {
  private static final long NANOS_PER_MILLI = 1_000_000;

  private final Context context;
  private final XmlNode node;
  private final Ports ports;
  private final NodeFactory shapes;
  private final List<TreeNode> children;

  Builtins(Context context, XmlNode node, List<TreeNode> children) {
    this.context = context;
    this.node = node;
    this.children = children;
    ports = new Ports(context, node);
    shapes = new NodeFactory(node);
  }

  TreeNode build(Builtin builtin, @Nullable HeldSlot slot) {
    KeyNodes keyNodes = new KeyNodes(context, node, children);
    return switch (builtin.macro()) {
      case NONE -> shapes.named(kind(builtin), detail(builtin), children);
      case RATE_CONTROLLER -> rateController(slot != null);
      case SCRIPT -> shapes.script(new ScriptCompiler(context, node, "code").effects());
      case SCRIPT_CONDITION -> {
        Detail test = new ScriptCompiler(context, node, "code").test().detail();
        yield shapes.named(Call.CONDITION, test, children);
      }
      case PRECONDITION ->
          shapes.gate(
              new ScriptCompiler(context, node, "if").test(),
              children.get(0),
              ports.outcome("else", Outcome.FAILURE));
      case SWITCH2, SWITCH3, SWITCH4, SWITCH5, SWITCH6 -> keyNodes.switchOn();
      case LOOP_INT, LOOP_BOOL, LOOP_DOUBLE, LOOP_STRING ->
          new ItemLoop(context, node, Hints.sortOf(builtin)).around(children.get(0), slot);
      case CHECK_INT, CHECK_BOOL, CHECK_DOUBLE, CHECK_STRING ->
          keyNodes.check(Hints.sortOf(builtin));
      case SET_BLACKBOARD -> keyNodes.set();
      case UNSET_BLACKBOARD -> keyNodes.unset();
      case WAS_ENTRY_UPDATED -> keyNodes.wasUpdated();
      case SKIP_UNLESS_UPDATED ->
          shapes.gate(keyNodes.wasUpdated(), children.get(0), Outcome.SKIPPED);
      case WAIT_VALUE_UPDATE ->
          shapes.gate(keyNodes.wasUpdated(), children.get(0), Outcome.RUNNING);
    };
  }

  private Kind kind(Builtin builtin) {
    if (builtin.mayWrap() && node.attribute(Builtin.WRAP_AROUND).isEmpty()) {
      throw Problem.UNKNOWN_RELEASE.reject(
          node.origin(),
          "up to Kilted, Navigation2's RoundRobin goes on from its last child to its first, while from Lyrical on it fails there",
          "Release.NAV2_JAZZY (for Kilted too) or Release.NAV2_LYRICAL",
          "add wrap_around=\"true\" or \"false\" here");
    }
    boolean byDefault = builtin.xml().variant();
    boolean isOther =
        builtin.kinds().size() > 1 && ports.flag(builtin.ports().get(0), byDefault) != byDefault;
    return builtin.kinds().get(isOther ? 1 : 0);
  }

  private TreeNode rateController(boolean isHeld) {
    Detail period = period();
    if (isHeld) {
      return shapes.named(Gate.RATE_CONTROLLER, period, children);
    }
    context
        .warnings()
        .accept(
            Problem.NO_EFFECT.at(
                node.origin(),
                "RateController",
                "Navigation2",
                "its parent resets it whenever its child has ended, so it limits nothing",
                "put it directly under a PipelineSequence, before the child that takes time; or use <EspalierThrottle msec=\"..\">."));
    return shapes.wrap(Detail.NONE, children);
  }

  private Detail detail(Builtin builtin) {
    String port = builtin.ports().stream().findFirst().orElse("");
    return switch (builtin.traits().orElseThrow().parameters()) {
      case THRESHOLDS -> thresholds(port);
      case FAILURES -> new Detail.Thresholds(children.size(), threshold(port, "1"), false);
      case ROUNDS -> new Counts(context, node, children).loop(builtin);
      case TIME, TIME_LIMIT, RATE -> span(builtin, port);
      case RETRIES -> new Counts(context, node, children).retries(port);
      case PROBABILITY -> {
        double probability = (Double) ports.constant(port, TypeKind.DOUBLE, null);
        require(probability >= 0 && probability <= 1, port, "use a number from 0 to 1.");
        yield new Detail.Probability(probability, null);
      }
      case WEIGHTS -> {
        List<String> items = PortText.items(ports.literal(port).orElse(""));
        Detail.Weights odds =
            new Detail.Weights(
                items.stream().map(item -> PortText.real(item).orElse(Double.NaN)).toList(), null);
        require(
            odds.areValid() && items.size() == children.size(),
            port,
            "give each child a number of 0 or more, as in \"70;30\", and at least one of them more than 0.");
        yield odds;
      }
      case NONE, TEST, CODE, ITEMS, CASES, LATCHES, THROWABLE -> Detail.NONE;
    };
  }

  private Detail thresholds(String port) {
    Detail.Thresholds needs =
        new Detail.Thresholds(
            threshold(port, "-1"),
            threshold("failure_count", "1"),
            (Integer) ports.constant(port, TypeKind.INT, "-1") < 0);
    // Version 3's way of counting shows only where some of the children, not one or all, decide.
    boolean recounts =
        node.isFormat3()
            && IntStream.of(needs.successes(), needs.fatalFailures(children.size()))
                .anyMatch(count -> count > 1 && count < children.size())
            && children.stream().anyMatch(child -> child.can(Outcome.RUNNING))
            && children.stream().noneMatch(child -> child.can(Outcome.SKIPPED));
    return new Detail.Thresholds(
        needs.successes(), needs.failures(), needs.skipsSucceed(), recounts);
  }

  private int threshold(String port, String byDefault) {
    int written = (Integer) ports.constant(port, TypeKind.INT, byDefault);
    int count = written < 0 ? children.size() + 1 + written : written;
    require(
        count >= 1 && count <= children.size(),
        port,
        "use a count from 1 to "
            + children.size()
            + ", the number of its children, or -1 for all.");
    return count;
  }

  private Detail span(Builtin builtin, String port) {
    if (builtin.takes(Parameters.RATE)) {
      ports.constant(port, TypeKind.DOUBLE, null);
    }
    Typed millis = ports.value(port, TypeKind.DOUBLE, null);
    if (millis.constant() instanceof Double known) {
      require(known >= 0 && Double.isFinite(known), port, "use a time of 0 or more milliseconds.");
      return Detail.Span.ofNanos(
          (builtin.isStandard() ? whole(port, known) : known) * NANOS_PER_MILLI);
    }
    Expr time =
        Expr.callStatic(PortTypes.SCRIPTS, "time", millis.expr(), ports.coercions(port).place());
    return new Detail.Span(
        NANOS_PER_MILLI,
        builtin.takes(Parameters.TIME_LIMIT)
            ? Expr.callStatic(PortTypes.SCRIPTS, "limit", time)
            : time);
  }

  /** BehaviorTree.CPP reads a time up to its first character that is no digit. */
  private double whole(String port, double millis) {
    require(
        !ports.literal(port).orElse("").matches(".*[eE].*"), port, "write it without an exponent.");
    // A limit of 0 would be none.
    require(
        millis == 0 || millis >= 1,
        port,
        "use whole milliseconds. BehaviorTree.CPP reads this as 0.");
    if (millis % 1 != 0) {
      context
          .warnings()
          .accept(
              Problem.NO_EFFECT.at(
                  node.origin(),
                  "The fraction in " + port + "=\"" + millis + '"',
                  "BehaviorTree.CPP",
                  "times are whole milliseconds",
                  "write a whole number."));
    }
    return Math.floor(millis);
  }

  private Detail period() {
    long second = TimeUnit.SECONDS.toNanos(1);
    Typed hertz = ports.value("hz", TypeKind.DOUBLE, "10");
    if (hertz.constant() instanceof Double known) {
      require(known > 0, "hz", "use a rate above 0.");
      return Detail.Span.ofNanos(second / known);
    }
    Expr seconds = Expr.binary(Expr.literal(1.0), "/", hertz.expr());
    return new Detail.Span(
        second, Expr.callStatic(PortTypes.SCRIPTS, "time", seconds, ports.coercions("hz").place()));
  }

  private void require(boolean holds, String port, String fix) {
    if (!holds) {
      throw ports.outOfRange(port, fix);
    }
  }
}
