package dev.espalier.compiler.internal.keys;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.keys.KeyFlow.Ends;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.PortText;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The ways through one node, apart from its conditions, for {@link KeyFlow}. */
final class NodeFlow {
  private final KeyFlow flow;
  private final XmlNode node;
  private final List<XmlNode> children;
  private final Ends ends;

  NodeFlow(KeyFlow flow, XmlNode node) {
    this.flow = flow;
    this.node = node;
    children = node.children();
    ends = flow.ends();
  }

  Ends run(SetKeys keys) {
    Builtin builtin = flow.usage.builtins().get(node);
    SetKeys inner = flow.afterPorts(node, SUCCESS, keys);
    if (builtin == null) {
      return children.isEmpty()
          ? leaf(keys, flow.usage.robot.outcomes(node))
          : chain(children, Kind.SEQUENCE, inner);
    }
    Kind kind = builtin.kind().orElse(Kind.SEQUENCE);
    SetKeys repeated = flow.again(node, inner);
    return switch (builtin) {
      case ALWAYS_SUCCESS, SCRIPT -> ends.add(SUCCESS, flow.script(node, "code", keys));
      case ALWAYS_FAILURE -> ends.add(FAILURE, keys);
      case SLEEP -> ends.add(SUCCESS, keys).add(RUNNING, keys);
      case UNSET_BLACKBOARD -> ends.add(SUCCESS, flow.noted(inner, node, " runs"));
      case SET_BLACKBOARD -> copy(keys, inner);
      case SCRIPT_CONDITION, WAS_ENTRY_UPDATED, CHANCE ->
          leaf(flow.script(node, "code", keys), Set.of(SUCCESS, FAILURE));
      case SEQUENCE,
          FALLBACK,
          ASYNC_SEQUENCE,
          ASYNC_FALLBACK,
          SEQUENCE_WITH_MEMORY,
          SEQUENCE_STAR ->
          chain(children, kind, keys);
      case REACTIVE_SEQUENCE, REACTIVE_FALLBACK, PIPELINE_SEQUENCE ->
          chain(children, kind, repeated);
      case PARALLEL, PARALLEL_ALL, NONBLOCKING_SEQUENCE, REACTIVE_PARALLEL, DEADLINE ->
          together(builtin, repeated);
      case ROUND_ROBIN -> inTurn(repeated);
      case RANDOM_SEQUENCE, RANDOM_FALLBACK -> anyOf(repeated, repeated);
      case SWITCH2, SWITCH3, SWITCH4, SWITCH5, SWITCH6 -> anyOf(inner, keys);
      case IF_THEN_ELSE -> branches(keys);
      case WHILE_DO_ELSE -> branches(repeated);
      case UNTIL -> chain(children, Kind.FALLBACK, repeated);
      case RECOVERY -> recovery(repeated);
      case TRY_CATCH -> tryCatch(keys);
      case INVERTER, FORCE_SUCCESS, FORCE_FAILURE -> mapped(kind, keys);
      case KEEP_RUNNING, WAIT_UNTIL -> mapped(kind, repeated);
      case REPEAT, RETRY, REPEAT_AT_ONCE, RETRY_AT_ONCE -> loop(builtin, repeated);
      case LOOP_INT, LOOP_BOOL, LOOP_DOUBLE, LOOP_STRING -> items(keys, repeated);
      case TIMEOUT -> {
        SetKeys running = child(keys).after(RUNNING);
        yield ends.add(FAILURE, running == null ? null : flow.noted(running, node, " runs out"));
      }
      case DELAY -> child(keys).add(RUNNING, keys);
      case RUN_ONCE -> {
        SetKeys done = child(keys).after(SUCCESS, FAILURE);
        yield ends.add(SKIPPED, done == null ? null : flow.inLaterRun(done));
      }
      case RATE_CONTROLLER, COOLDOWN, RATE_LIMIT, THROTTLE -> child(keys);
      case PRECONDITION -> {
        SetKeys tested = flow.script(node, "if", keys);
        yield gate(tested, tested, outcomeAt("else", FAILURE));
      }
      case SKIP_UNLESS_UPDATED -> gate(keys, inner, SKIPPED);
      case WAIT_VALUE_UPDATE -> gate(keys, inner, RUNNING);
      case CHECK_INT, CHECK_BOOL, CHECK_DOUBLE, CHECK_STRING ->
          gate(keys, inner, outcomeAt("return_on_mismatch", FAILURE));
    };
  }

  private Ends leaf(SetKeys keys, Set<Outcome> outcomes) {
    for (Outcome outcome : outcomes) {
      String what = outcome == SUCCESS ? " succeeds" : outcome == FAILURE ? " fails" : " runs";
      ends.add(outcome, flow.noted(flow.afterPorts(node, outcome, keys), node, what));
    }
    return ends;
  }

  private Ends copy(SetKeys before, SetKeys after) {
    boolean mayHaveNothing =
        flow.usage.at(node).stream()
            .anyMatch(event -> event.use.port().equals("value") && flow.mayBeUnsetAt(event));
    return ends.add(SUCCESS, after)
        .add(
            node.isFormat3() ? SUCCESS : FAILURE,
            mayHaveNothing ? flow.noted(before, node, " has nothing to copy") : null);
  }

  private Ends child(SetKeys keys) {
    return ends.takeAll(flow.run(children.get(0), keys));
  }

  private Ends gate(SetKeys closed, SetKeys open, Outcome instead) {
    return child(open).add(instead, flow.noted(closed, node, " does not start its child"));
  }

  private Ends mapped(Kind kind, SetKeys keys) {
    Ends child = flow.run(children.get(0), keys);
    Stream.of(Outcome.values()).forEach(result -> ends.add(kind.map(result), child.after(result)));
    return ends;
  }

  private Ends chain(List<XmlNode> steps, Kind kind, SetKeys first) {
    Outcome onward = kind.onward();
    SetKeys keys = first;
    boolean allSkip = true;
    for (int i = 0; i < steps.size(); i++) {
      Ends step = flow.run(steps.get(i), keys);
      ends.take(step, RUNNING, onward.inverted());
      ends.add(RUNNING, kind.yields() && i < steps.size() - 1 ? step.after(onward) : null);
      allSkip &= step.after(SKIPPED) != null;
      if (steps.size() == 1) {
        return ends.take(step, onward, SKIPPED);
      }
      keys = step.after(onward, SKIPPED);
    }
    return ends.add(onward, keys).add(SKIPPED, allSkip ? keys : null);
  }

  /** Each child starts after the first tick of the one before. */
  private Ends together(Builtin builtin, SetKeys first) {
    boolean needsAll =
        builtin != Builtin.DEADLINE
            && (is("success_count", "-1") || is("success_count", String.valueOf(children.size())))
            && is("max_failures", "1");
    boolean outlivesFailure = !needsAll || builtin == Builtin.PARALLEL_ALL;
    SetKeys keys = first;
    SetKeys allDone = first;
    for (XmlNode child : children) {
      Ends step = flow.run(child, keys);
      SetKeys done = step.after(SUCCESS, SKIPPED);
      ends.take(step, FAILURE).add(SUCCESS, needsAll ? null : done);
      allDone = allDone == null || done == null ? null : allDone.and(done);
      keys = outlivesFailure ? step.after(Outcome.values()) : step.after(SUCCESS, SKIPPED, RUNNING);
    }
    return ends.add(SUCCESS, allDone).add(RUNNING, keys);
  }

  /** A child's turn comes only after those before it have ended, in whichever activation. */
  private Ends inTurn(SetKeys first) {
    SetKeys keys = first;
    for (XmlNode child : children) {
      Ends step = flow.run(child, keys);
      ends.take(step, SUCCESS, RUNNING);
      keys = step.after(SUCCESS, FAILURE, SKIPPED);
    }
    return ends.add(FAILURE, keys);
  }

  private Ends anyOf(SetKeys keys, SetKeys forLast) {
    for (int i = 0; i < children.size(); i++) {
      SetKeys chosen = i == children.size() - 1 ? forLast : keys;
      ends.takeAll(flow.run(children.get(i), flow.noted(chosen, node, " picks child " + (i + 1))));
    }
    return ends;
  }

  private Ends branches(SetKeys keys) {
    Ends test = flow.run(children.get(0), keys);
    ends.take(test, RUNNING, SKIPPED).takeAll(flow.run(children.get(1), test.after(SUCCESS)));
    return children.size() == 2
        ? ends.take(test, FAILURE)
        : ends.takeAll(flow.run(children.get(2), test.after(FAILURE)));
  }

  private Ends recovery(SetKeys keys) {
    return ends.take(flow.run(children.get(1), child(keys).after(FAILURE)), RUNNING, FAILURE);
  }

  private Ends tryCatch(SetKeys keys) {
    int last = children.size() - 1;
    Ends tried = new NodeFlow(flow, node).chain(children.subList(0, last), Kind.SEQUENCE, keys);
    boolean catchesHalts = node.attribute("catch_on_halt").flatMap(PortText::truth).orElse(false);
    Ends caught =
        flow.run(
            children.get(last),
            catchesHalts ? tried.after(FAILURE, RUNNING) : tried.after(FAILURE));
    return ends.take(tried, SUCCESS, SKIPPED, RUNNING)
        .take(caught, RUNNING)
        .add(FAILURE, caught.after(SUCCESS, FAILURE, SKIPPED));
  }

  private Ends loop(Builtin builtin, SetKeys keys) {
    Outcome again = builtin.kind().orElseThrow().onward();
    String count = node.attribute(builtin.ports().get(0)).orElse("").strip();
    if (count.equals("0")) {
      return ends.add(again, keys);
    }
    Ends round = flow.run(children.get(0), keys);
    return ends.take(round, RUNNING, SKIPPED, again.inverted())
        .add(RUNNING, round.after(again))
        .add(again, count.equals("-1") ? null : round.after(again));
  }

  private Ends items(SetKeys keys, SetKeys withItem) {
    Ends round = flow.run(children.get(0), withItem);
    boolean mayBeEmpty =
        flow.usage.names.keyAt(node, "queue").isPresent()
            || node.attribute("queue").orElse("").isBlank();
    return ends.take(round, FAILURE)
        .add(RUNNING, round.after(RUNNING, SUCCESS, SKIPPED))
        .add(
            outcomeAt("if_empty", SUCCESS),
            mayBeEmpty ? flow.noted(keys, node, " has no items") : round.after(SUCCESS, SKIPPED));
  }

  /** Whether a port has this value, or none. */
  private boolean is(String port, String value) {
    return node.attribute(port).orElse(value).strip().equals(value);
  }

  private Outcome outcomeAt(String port, Outcome byDefault) {
    return node.attribute(port).flatMap(PortText::outcome).orElse(byDefault);
  }
}
