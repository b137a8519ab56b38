package dev.espalier.compiler.internal.keys;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.keys.KeyFlow.Ends;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Kind.Results;
import dev.espalier.compiler.internal.model.Kind.Resume;
import dev.espalier.compiler.internal.model.Kind.Shape;
import dev.espalier.compiler.internal.model.Kind.Start;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.PortText;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The ways through one node, apart from its conditions, for {@link KeyFlow}. */
final class NodeFlow {
  private final KeyFlow flow;
  private final XmlNode node;
  private final List<XmlNode> children;
  private final Ends ends = new Ends();

  NodeFlow(KeyFlow flow, XmlNode node) {
    this.flow = flow;
    this.node = node;
    children = node.children();
  }

  Ends run(SetKeys keys) {
    Builtin builtin = flow.usage.builtins().get(node);
    SetKeys inner = flow.afterPorts(node, SUCCESS, keys);
    if (builtin == null) {
      return children.isEmpty()
          ? leaf(keys, flow.usage.robot.outcomes(node))
          : chain(children, SUCCESS, false, inner);
    }
    SetKeys repeated = flow.again(node, inner);
    return switch (builtin.macro()) {
      case NONE -> run(builtin.kinds().get(0), keys, repeated);
      case SCRIPT -> ends.add(SUCCESS, flow.script(node, "code", keys));
      case UNSET_BLACKBOARD -> ends.add(SUCCESS, flow.noted(inner, node, " runs"));
      case SET_BLACKBOARD -> copy(keys, inner);
      case SCRIPT_CONDITION, WAS_ENTRY_UPDATED ->
          leaf(flow.script(node, "code", keys), EnumSet.of(SUCCESS, FAILURE));
      case SWITCH2, SWITCH3, SWITCH4, SWITCH5, SWITCH6 -> anyOf(inner, keys);
      case LOOP_INT, LOOP_BOOL, LOOP_DOUBLE, LOOP_STRING -> items(keys, repeated);
      case RATE_CONTROLLER -> child(keys);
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

  /** The repeated keys are those still set when a later child has run before an earlier one. */
  private Ends run(Kind kind, SetKeys once, SetKeys repeated) {
    Traits traits = kind.traits();
    SetKeys keys = traits.resume() == Resume.RUNNING_CHILD ? once : repeated;
    return switch (traits.shape()) {
      case LEAF -> builtinLeaf(kind, keys);
      case BODY -> decorator(traits, once, repeated);
      case STEPS ->
          switch (traits.start()) {
            case PROMPT, LATE, REMEMBERED, REPEATED ->
                chain(children, traits.onward(), traits.yields(), keys);
            case RANDOM -> anyOf(repeated, repeated);
            case ANY_ORDER -> inTurn(repeated);
            case ALL_AT_ONCE -> together(traits, keys);
          };
      case PEERS, LEADER_AND_PEERS -> together(traits, keys);
      case BRANCHES, TESTS_AND_BRANCHES -> anyOf(keys, keys);
      case TEST_AND_BRANCHES -> branches(keys);
      case TEST_AND_BODY -> chain(children, FAILURE, false, keys);
      case BODY_AND_REMEDY -> recovery(repeated);
      case STEPS_AND_HANDLER -> tryCatch(keys);
    };
  }

  private Ends builtinLeaf(Kind kind, SetKeys keys) {
    if (kind.traits().role() == Role.DRAW) {
      Set<Outcome> results = EnumSet.of(SUCCESS, FAILURE);
      results.removeIf(result -> positionsOf(result == SUCCESS ? 0 : 1, "probability").get(0));
      return leaf(keys, results);
    } else if (kind.traits().role() == Role.WAIT) {
      return ends.add(SUCCESS, keys).add(RUNNING, keys);
    }
    boolean succeeds = TreeNode.leaf(kind, Detail.NONE, node.origin()).can(SUCCESS);
    return ends.add(succeeds ? SUCCESS : FAILURE, keys);
  }

  private Ends decorator(Traits traits, SetKeys keys, SetKeys repeated) {
    boolean isLate = traits.start() == Start.LATE;
    if (traits.start() == Start.REPEATED) {
      return loop(traits, repeated);
    } else if (traits.results() != Results.OWN) {
      return mapped(traits, isLate ? repeated : keys);
    } else if (traits.parameters() == Parameters.TIME_LIMIT) {
      SetKeys running = child(keys).after(RUNNING);
      return ends.add(FAILURE, running == null ? null : flow.noted(running, node, " runs out"));
    } else if (traits.parameters() == Parameters.NONE) {
      // It remembers that its child has ended.
      SetKeys done = child(keys).after(SUCCESS, FAILURE);
      return ends.add(SKIPPED, done == null ? null : flow.inLaterRun(done));
    }
    return child(keys).add(RUNNING, isLate && traits.parameters() == Parameters.TIME ? keys : null);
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
    SetKeys uncopied = mayHaveNothing ? flow.noted(before, node, " has nothing to copy") : null;
    return ends.add(SUCCESS, after).add(node.isFormat3() ? SUCCESS : FAILURE, uncopied);
  }

  private Ends child(SetKeys keys) {
    return ends.takeAll(flow.run(children.get(0), keys));
  }

  private Ends gate(SetKeys closed, SetKeys open, Outcome instead) {
    return child(open).add(instead, flow.noted(closed, node, " does not start its child"));
  }

  private Ends mapped(Traits traits, SetKeys keys) {
    Ends child = flow.run(children.get(0), keys);
    Stream.of(Outcome.values())
        .forEach(result -> ends.add(traits.map(result), child.after(result)));
    return ends;
  }

  private Ends chain(List<XmlNode> steps, Outcome onward, boolean yields, SetKeys first) {
    SetKeys keys = first;
    boolean allSkip = true;
    for (int i = 0; i < steps.size(); i++) {
      Ends step = flow.run(steps.get(i), keys);
      ends.take(step, RUNNING, onward.inverted());
      ends.add(RUNNING, yields && i < steps.size() - 1 ? step.after(onward) : null);
      allSkip &= step.after(SKIPPED) != null;
      if (steps.size() == 1) {
        return ends.take(step, onward, SKIPPED);
      }
      keys = step.after(onward, SKIPPED);
    }
    return ends.add(onward, keys).add(SKIPPED, allSkip ? keys : null);
  }

  /** Each child starts after the first tick of the one before. */
  private Ends together(Traits traits, SetKeys first) {
    boolean needsAll =
        traits.shape() != Shape.LEADER_AND_PEERS
            && (is("success_count", "-1") || is("success_count", String.valueOf(children.size())))
            && is("max_failures", "1");
    boolean outlivesFailure = !needsAll || traits.parameters() == Parameters.FAILURES;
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
    BitSet neverDrawn = positionsOf(0, "weights");
    for (int i = 0; i < children.size(); i++) {
      SetKeys chosen = i == children.size() - 1 ? forLast : keys;
      if (!neverDrawn.get(i)) {
        ends.takeAll(
            flow.run(children.get(i), flow.noted(chosen, node, " picks child " + (i + 1))));
      }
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
    Ends tried = new NodeFlow(flow, node).chain(children.subList(0, last), SUCCESS, false, keys);
    boolean catchesHalts = node.attribute("catch_on_halt").flatMap(PortText::truth).orElse(false);
    SetKeys interrupted = catchesHalts ? tried.after(FAILURE, RUNNING) : tried.after(FAILURE);
    Ends caught = flow.run(children.get(last), interrupted);
    return ends.take(tried, SUCCESS, SKIPPED, RUNNING)
        .take(caught, RUNNING)
        .add(FAILURE, caught.after(SUCCESS, FAILURE, SKIPPED));
  }

  private Ends loop(Traits traits, SetKeys keys) {
    Outcome again = traits.onward();
    String count = node.attribute(traits.xml().ports().get(0)).orElse("").strip();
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
    SetKeys atEnd =
        mayBeEmpty ? flow.noted(keys, node, " has no items") : round.after(SUCCESS, SKIPPED);
    ends.take(round, FAILURE).add(RUNNING, round.after(RUNNING, SUCCESS, SKIPPED));
    return ends.add(outcomeAt("if_empty", SUCCESS), atEnd);
  }

  /** Whether a port has this value, or none. */
  private boolean is(String port, String value) {
    return node.attribute(port).orElse(value).strip().equals(value);
  }

  /** The positions at which a constant port has this number. */
  private BitSet positionsOf(double number, String port) {
    List<String> items = PortText.items(flow.usage.literal(node, port).orElse(""));
    BitSet positions = new BitSet();
    for (int i = 0; i < items.size(); i++) {
      positions.set(i, PortText.real(items.get(i)).orElse(Double.NaN) == number);
    }
    return positions;
  }

  private Outcome outcomeAt(String port, Outcome byDefault) {
    return node.attribute(port).flatMap(PortText::outcome).orElse(byDefault);
  }
}
