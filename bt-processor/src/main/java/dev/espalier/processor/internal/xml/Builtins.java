package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.XmlMessages;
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

/** Builds the built-in control nodes and decorators. */
final class Builtins extends ElementCompiler {
  private static final long NANOS_PER_MILLI = 1_000_000;

  private final List<TreeNode> children;

  Builtins(Context context, XmlNode node, List<TreeNode> children) {
    super(context, node);
    this.children = children;
  }

  TreeNode build(Builtin builtin, @Nullable HeldSlot slot) {
    KeyNodes keyNodes = new KeyNodes(context, node, children);
    return switch (builtin.macro()) {
      case NONE -> factory.named(kind(builtin), detail(builtin), children);
      case RATE_CONTROLLER -> rateController(slot != null);
      case SCRIPT -> factory.script(new ScriptCompiler(context, node, "code").effects());
      case SCRIPT_CONDITION -> {
        Detail test = new ScriptCompiler(context, node, "code").test().detail();
        yield factory.named(Call.CONDITION, test, children);
      }
      case PRECONDITION -> {
        TreeNode test = new ScriptCompiler(context, node, "if").test();
        yield factory.gate(test, children.get(0), ports.outcome("else", Outcome.FAILURE));
      }
      case SWITCH2, SWITCH3, SWITCH4, SWITCH5, SWITCH6 -> keyNodes.switchOn();
      case LOOP_INT, LOOP_BOOL, LOOP_DOUBLE, LOOP_STRING ->
          new ItemLoop(context, node, Hints.sortOf(builtin)).around(children.get(0), slot);
      case CHECK_INT, CHECK_BOOL, CHECK_DOUBLE, CHECK_STRING ->
          keyNodes.check(Hints.sortOf(builtin));
      case SET_BLACKBOARD -> keyNodes.set();
      case UNSET_BLACKBOARD -> keyNodes.unset();
      case WAS_ENTRY_UPDATED -> keyNodes.wasUpdated();
      case SKIP_UNLESS_UPDATED ->
          factory.gate(keyNodes.wasUpdated(), children.get(0), Outcome.SKIPPED);
      case WAIT_VALUE_UPDATE ->
          factory.gate(keyNodes.wasUpdated(), children.get(0), Outcome.RUNNING);
    };
  }

  private Kind kind(Builtin builtin) {
    if (builtin.mayWrap() && node.attribute(Builtin.WRAP_AROUND).isEmpty()) {
      throw XmlMessages.ROUND_ROBIN_NEEDS_RELEASE.reject(node.origin());
    }
    boolean byDefault = builtin.xml().variant();
    boolean isOther =
        builtin.kinds().size() > 1 && ports.flag(builtin.ports().get(0), byDefault) != byDefault;
    return builtin.kinds().get(isOther ? 1 : 0);
  }

  private TreeNode rateController(boolean isHeld) {
    Detail period = period();
    if (isHeld) {
      return factory.named(Gate.RATE_CONTROLLER, period, children);
    }
    warn(XmlMessages.IDLE_RATE_CONTROLLER);
    return factory.wrap(Detail.NONE, children);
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
        ports.require(probability >= 0 && probability <= 1, port, XmlMessages.BAD_PROBABILITY);
        yield new Detail.Probability(probability, null);
      }
      case WEIGHTS -> {
        List<String> items = PortText.items(ports.constantText(port));
        List<Double> weights =
            items.stream().map(item -> PortText.real(item).orElse(Double.NaN)).toList();
        Detail.Weights odds = new Detail.Weights(weights, null);
        ports.require(
            odds.areValid() && items.size() == children.size(), port, XmlMessages.BAD_WEIGHTS);
        yield odds;
      }
      case NONE, TEST, CODE, ITEMS, CASES, LATCHES, THROWABLE -> Detail.NONE;
    };
  }

  private Detail thresholds(String port) {
    int successes = threshold(port, "-1");
    int failures = threshold("failure_count", "1");
    boolean skipsSucceed = (Integer) ports.constant(port, TypeKind.INT, "-1") < 0;
    Detail.Thresholds needs = new Detail.Thresholds(successes, failures, skipsSucceed);
    // Version 3's way of counting shows only where some of the children, not one or all, decide.
    boolean recounts =
        node.isFormat3()
            && IntStream.of(successes, needs.fatalFailures(children.size()))
                .anyMatch(count -> count > 1 && count < children.size())
            && children.stream().anyMatch(child -> child.can(Outcome.RUNNING))
            && children.stream().noneMatch(child -> child.can(Outcome.SKIPPED));
    return new Detail.Thresholds(successes, failures, skipsSucceed, recounts);
  }

  private int threshold(String port, String byDefault) {
    int written = (Integer) ports.constant(port, TypeKind.INT, byDefault);
    int count = written < 0 ? children.size() + 1 + written : written;
    ports.require(count >= 1 && count <= children.size(), port, XmlMessages.BAD_THRESHOLD);
    return count;
  }

  private Detail span(Builtin builtin, String port) {
    if (builtin.takes(Parameters.RATE)) {
      ports.constant(port, TypeKind.DOUBLE, null);
    }
    Typed millis = ports.value(port, TypeKind.DOUBLE, null);
    if (millis.constant() instanceof Double known) {
      ports.require(known >= 0 && Double.isFinite(known), port, XmlMessages.BAD_TIME);
      return Detail.Span.ofNanos(
          (builtin.isStandard() ? whole(port, known) : known) * NANOS_PER_MILLI);
    }
    Expr time = ports.coercions(port).checked("time", millis.expr());
    boolean isLimit = builtin.takes(Parameters.TIME_LIMIT);
    return new Detail.Span(
        NANOS_PER_MILLI, isLimit ? Expr.callStatic(PortTypes.SCRIPTS, "limit", time) : time);
  }

  /** BehaviorTree.CPP reads a time up to its first character that is no digit. */
  private double whole(String port, double millis) {
    ports.require(
        !ports.literal(port).orElse("").matches(".*[eE].*"), port, XmlMessages.TIME_WITH_EXPONENT);
    // A limit of 0 would be none.
    ports.require(millis == 0 || millis >= 1, port, XmlMessages.TIME_BELOW_ONE);
    if (millis % 1 != 0) {
      warn(XmlMessages.FRACTION_OF_MILLISECOND, port, millis);
    }
    return Math.floor(millis);
  }

  private Detail period() {
    long second = TimeUnit.SECONDS.toNanos(1);
    Typed hertz = ports.value("hz", TypeKind.DOUBLE, "10");
    if (hertz.constant() instanceof Double known) {
      ports.require(known > 0, "hz", XmlMessages.BAD_RATE);
      return Detail.Span.ofNanos(second / known);
    }
    Expr seconds = Expr.binary(Expr.literal(1.0), "/", hertz.expr());
    return new Detail.Span(second, ports.coercions("hz").checked("time", seconds));
  }
}
