package dev.espalier.compiler.internal.keys;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the uses of keys that a run can reach while the key is not set. Every test may go either
 * way. A control node of the user's own is taken to work as a sequence.
 */
public final class KeyFlow {
  private static final int MAX_STEPS_SHOWN = 8;
  private static final int MAX_NAME_LENGTH = 40;

  private static final Map<String, Outcome> INSTEAD =
      Map.of("_failureIf", FAILURE, "_successIf", SUCCESS, "_skipIf", SKIPPED, "_while", SKIPPED);

  /** The keys that are set when a node returns, by its result. */
  static final class Ends {
    private final Map<Outcome, SetKeys> known = new EnumMap<>(Outcome.class);

    Ends add(Outcome outcome, @Nullable SetKeys keys) {
      if (keys != null) {
        known.merge(outcome, keys, SetKeys::or);
      }
      return this;
    }

    /** Adds these results of another node. */
    Ends take(Ends other, Outcome... outcomes) {
      Stream.of(outcomes).forEach(outcome -> add(outcome, other.known.get(outcome)));
      return this;
    }

    Ends takeAll(Ends other) {
      return take(other, Outcome.values());
    }

    /** After any of these results; null if the node has none of them. */
    @Nullable SetKeys after(Outcome... outcomes) {
      Stream<SetKeys> ways = Stream.of(outcomes).map(known::get).filter(Objects::nonNull);
      return ways.reduce(SetKeys::or).orElse(null);
    }
  }

  final KeyUsage usage;
  private final XmlNode tree;
  private final Predicate<Variable> isGiven;
  private final Map<Variable, Integer> numbers = new HashMap<>();
  private final Map<XmlNode, Collection<Variable>> cleared = new HashMap<>();
  private final Map<KeyUsage.Event, SetKeys> early = new LinkedHashMap<>();
  private final boolean isExplaining;

  /** {@code isGiven} tells the keys that the application sets. */
  public KeyFlow(XmlNode tree, KeyUsage usage, Predicate<Variable> isGiven) {
    this(tree, usage, isGiven, null);
  }

  /** With {@code only}, it follows that one key, and notes the paths on which it is unset. */
  private KeyFlow(
      XmlNode tree, KeyUsage usage, Predicate<Variable> isGiven, @Nullable Variable only) {
    this.isGiven = isGiven;
    this.tree = tree;
    this.usage = usage;
    isExplaining = only != null;
    BitSet given = new BitSet();
    for (Variable variable : only == null ? usage.events().keySet() : Set.of(only)) {
      List<KeyUsage.Event> uses = usage.of(variable);
      boolean isSet = variable.initial().isPresent() || isGiven.test(variable);
      if (uses.size() > 1 && (!isSet || uses.stream().anyMatch(use -> use.is(Use.Access.CLEAR)))) {
        given.set(numbers.size(), isSet);
        numbers.put(variable, numbers.size());
      }
    }
    // The application may set its keys again between two runs.
    cleared.put(tree, findCleared(tree).stream().filter(isGiven.negate()).toList());
    run(tree.children().get(0), inLaterRun(new SetKeys(given, null)));
  }

  public boolean isGiven(Variable variable) {
    return isGiven.test(variable);
  }

  /** Whether the key may be unset when it comes to this use. */
  public boolean mayBeUnsetAt(KeyUsage.Event event) {
    return numbers.containsKey(event.variable)
        ? early.containsKey(event)
        : event.variable.initial().isEmpty() && !isGiven.test(event.variable);
  }

  /** The reads that throw on some path. A key that only one use names has none. */
  public List<KeyUsage.Event> unsetReads() {
    return early.keySet().stream()
        .filter(event -> event.use.access().compareTo(Use.Access.EXPECT) <= 0)
        .filter(event -> !event.isConditional)
        .toList();
  }

  /** The end of a sentence that says when the key of such a read is unset. */
  public String explain(KeyUsage.Event read) {
    SetKeys keys = new KeyFlow(tree, usage, isGiven, read.variable).early.get(read);
    Deque<String> steps = new ArrayDeque<>();
    SetKeys.Step step = Objects.requireNonNull(keys).path();
    for (; step != null && steps.size() < MAX_STEPS_SHOWN; step = step.before()) {
      steps.push("\n    " + step.text());
    }
    return steps.isEmpty()
        ? "when the tree starts."
        : "on this path:" + (step == null ? "" : "\n    ...") + String.join("", steps);
  }

  Ends run(XmlNode node, @Nullable SetKeys before) {
    Ends ends = new Ends();
    SetKeys keys = before;
    if (keys == null) {
      return ends;
    }
    for (String test : XmlNode.PRECONDITIONS) {
      if (node.attribute(test).isPresent()) {
        keys = script(node, test, test.equals("_while") ? again(node, keys) : keys);
        String how = test.equals("_while") ? " is false" : " is true";
        ends.add(Objects.requireNonNull(INSTEAD.get(test)), noted(keys, node, "'s " + test + how));
      }
    }
    for (KeyUsage.Event event : usage.at(node)) {
      if (event.isPort()) {
        check(event, keys);
      }
    }
    ends.takeAll(new NodeFlow(this, node).run(keys));
    Optional.ofNullable(ends.after(RUNNING)).ifPresent(set -> script(node, "_onHalted", set));
    ends.known.computeIfPresent(
        SUCCESS, (result, set) -> script(node, "_post", script(node, "_onSuccess", set)));
    ends.known.computeIfPresent(
        FAILURE, (result, set) -> script(node, "_post", script(node, "_onFailure", set)));
    return ends;
  }

  SetKeys script(XmlNode node, String attribute, SetKeys before) {
    SetKeys keys = before;
    for (KeyUsage.Event event : usage.at(node)) {
      if (event.use.port().equals(attribute)) {
        check(event, keys);
        keys = event.use.writes() && !event.isConditional ? with(keys, event.variable, true) : keys;
      }
    }
    return keys;
  }

  /** With what the node's ports have done if it has this result. */
  SetKeys afterPorts(XmlNode node, Outcome outcome, SetKeys before) {
    SetKeys keys = before;
    for (KeyUsage.Event event : usage.at(node)) {
      if (event.is(Use.Access.CLEAR)) {
        keys = with(keys, event.variable, false);
      } else if (event.isPort() && event.use.setAfter().contains(outcome)) {
        keys = with(keys, event.variable, true);
      }
    }
    return keys;
  }

  /** For a node in which a later part may run before an earlier one, and so unset its keys. */
  SetKeys again(XmlNode node, SetKeys before) {
    SetKeys keys = before;
    for (Variable variable : cleared.getOrDefault(node, List.of())) {
      SetKeys without = with(keys, variable, false);
      keys = without.equals(keys) ? keys : noted(without, node, " has unset it further on");
    }
    return keys;
  }

  SetKeys inLaterRun(SetKeys keys) {
    return again(tree, keys);
  }

  SetKeys noted(SetKeys keys, XmlNode node, String what) {
    if (!isExplaining) {
      return keys;
    }
    // Some authors use a name as a comment.
    String name = node.name().filter(given -> given.length() <= MAX_NAME_LENGTH).orElse(node.id());
    return keys.then(name + what + " (" + node.origin() + ")");
  }

  private SetKeys with(SetKeys keys, Variable variable, boolean isSet) {
    Integer number = numbers.get(variable);
    return number == null ? keys : keys.with(number, isSet);
  }

  private void check(KeyUsage.Event event, SetKeys keys) {
    Integer number = numbers.get(event.variable);
    if (number != null && !keys.keys().get(number)) {
      early.putIfAbsent(event, new SetKeys(new BitSet(), keys.path()));
    }
  }

  private Set<Variable> findCleared(XmlNode node) {
    Set<Variable> all = new LinkedHashSet<>();
    usage.at(node).stream()
        .filter(event -> event.is(Use.Access.CLEAR))
        .forEach(event -> all.add(event.variable));
    node.children().forEach(child -> all.addAll(findCleared(child)));
    cleared.put(node, all);
    return all;
  }
}
