package dev.espalier.testkit;

import dev.espalier.compiler.Input;
import dev.espalier.compiler.NodeInfo;
import dev.espalier.runtime.Status;
import dev.espalier.testkit.internal.Phrases;
import dev.espalier.testkit.internal.twin.ScriptedRobot;
import dev.espalier.testkit.internal.twin.TickRecord;
import dev.espalier.testkit.internal.twin.TickTable;
import dev.espalier.testkit.internal.twin.TraceEvent;
import dev.espalier.testkit.internal.twin.TraceEvent.What;
import dev.espalier.testkit.internal.twin.TwinClass;
import dev.espalier.testkit.internal.twin.TwinDriver;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.opentest4j.AssertionFailedError;

/**
 * What a twin did in one tick. The assertions on lists are exact, so one without names asserts that
 * there was nothing. A failure prints the tree with the ticks up to this one.
 */
public final class Tick {
  private final TwinClass twinClass;
  private final ScriptedRobot script;
  private final List<TickRecord> history;
  final TickRecord record;

  Tick(TwinDriver twin) {
    twinClass = twin.twinClass;
    script = twin.script;
    history = twin.history();
    if (history.isEmpty()) {
      throw new IllegalStateException(twinClass.title + " has not been ticked yet.");
    }
    record = history.get(history.size() - 1);
  }

  /** What the tree returned. */
  public Status status() {
    return record.status();
  }

  /**
   * The last answer of a condition in this tick, not counting an action that asks its guard again.
   * If the tree did not ask, it is what the answer would have been, so a test can catch a tree that
   * fails to look.
   */
  public boolean is(String condition) {
    Input first = twinClass.inputNames.find(condition).get(0);
    if (first.sort() != Input.Sort.CONDITION) {
      throw new IllegalArgumentException(
          "is(..) needs a condition, and \""
              + condition
              + "\" is none. Try isRunning(..) or gave(..).");
    }
    return gave(condition, true);
  }

  /** As {@link #is}, for a switch, a time, a count or the result of an action. */
  public boolean gave(String name, Object value) {
    List<Input> inputs = twinClass.inputNames.find(name);
    Input first = inputs.get(0);
    if (inputs.stream().anyMatch(input -> !input.term().code().equals(first.term().code()))) {
      String names = twinClass.inputNames.apart(name, inputs);
      throw new IllegalArgumentException(
          '"' + name + "\" has several answers. Name one of: " + names);
    }
    Object wanted = twinClass.accept(name, inputs, value);
    for (int i = record.readings().size() - 1; i >= 0; i--) {
      ScriptedRobot.Reading reading = record.readings().get(i);
      if (reading.input().wanted() == null && inputs.contains(reading.input())) {
        return reading.value().equals(wanted);
      }
    }
    return !first.sort().isAction()
        && script.unread(first, record.scripted().get(first.number())).equals(wanted);
  }

  /** Whether a node of this name or label is running after the tick. */
  public boolean isRunning(String node) {
    return isAmong(record.after(), node);
  }

  /** Whether it was running before the tick. */
  public boolean wasRunning(String node) {
    return isAmong(record.before(), node);
  }

  /** Whether it started in the tick. */
  public boolean started(String node) {
    return next(Event.start(node), 0) >= 0;
  }

  /** Whether it was halted in the tick. */
  public boolean halted(String node) {
    return next(Event.halt(node), 0) >= 0;
  }

  /** The tree returned this. */
  public Tick assertStatus(Status expected) {
    if (expected != status()) {
      throw failure(
          "the tree's result is wrong", "" + expected, "" + status(), "", Set.of(twinClass.root));
    }
    return this;
  }

  /** Exactly these actions started, in this order. */
  public Tick assertStarted(String... actions) {
    return compare("started", actions, actionsThat(step -> step.what() == What.START), true);
  }

  /** Exactly these actions were halted, in this order. */
  public Tick assertHalted(String... actions) {
    return compare("were halted", actions, actionsThat(step -> step.what() == What.HALT), true);
  }

  /** Exactly these actions were called, in this order, whether they started or carried on. */
  public Tick assertRan(String... actions) {
    Predicate<TraceEvent> isCall =
        step ->
            step.what().isResult() || step.what() == What.THROW || step.at().kind().isEndAction();
    return compare("ran", actions, actionsThat(isCall), true);
  }

  /** Exactly these actions are running after the tick. */
  public Tick assertRunning(String... actions) {
    List<NodeInfo> running =
        record.after().stream().mapToObj(twinClass::node).filter(NodeInfo::isLongAction).toList();
    return compare("are running", actions, running, false);
  }

  /** None of these actions or labels is running after the tick; others may be. */
  public Tick assertNotRunning(String node, String... others) {
    List<String> names = Stream.concat(Stream.of(node), Stream.of(others)).toList();
    List<NodeInfo> running =
        names.stream()
            .flatMap(name -> twinClass.nodeNames.find(name).stream())
            .filter(at -> record.after().get(twinClass.traced(at)))
            .toList();
    if (!running.isEmpty()) {
      String expected = "none of " + Phrases.list(names);
      String actual = Phrases.list(names(running));
      throw failure(
          "something is running that must not be", expected, actual, "", Set.copyOf(running));
    }
    return this;
  }

  /** These happened in this order. Other things may have happened between them. */
  public Tick assertOrder(Event first, Event... later) {
    List<Event> events = Stream.concat(Stream.of(first), Stream.of(later)).toList();
    Set<NodeInfo> named = new HashSet<>();
    events.forEach(event -> named.addAll(twinClass.nodeNames.find(event.name)));
    int position = -1;
    for (int i = 0; i < events.size(); i++) {
      Event event = events.get(i);
      position = next(event, position + 1);
      if (position < 0) {
        List<String> happened =
            record.steps().stream()
                .filter(step -> named.contains(step.at()) && step.what() != What.RUNNING)
                .map(step -> step.what().word() + " " + twinClass.nodeNames.nameOf(step.at()))
                .toList();
        String fault = next(event, 0) < 0 ? "happen" : "come after \"" + events.get(i - 1) + '"';
        String expected = Phrases.list(events.stream().map(Event::toString).toList());
        throw failure(
            "\"" + event + "\" did not " + fault, expected, Phrases.list(happened), "", named);
      }
    }
    return this;
  }

  /** The tree with the ticks up to this one. */
  @Override
  public String toString() {
    return TickTable.of(twinClass, history, Set.of());
  }

  private boolean isAmong(BitSet nodes, String name) {
    return twinClass.nodeNames.find(name).stream().anyMatch(at -> nodes.get(twinClass.traced(at)));
  }

  private int next(Event event, int from) {
    List<NodeInfo> meant = twinClass.nodeNames.find(event.name);
    for (int i = from; i < record.steps().size(); i++) {
      TraceEvent step = record.steps().get(i);
      if (step.what() == event.what && meant.contains(step.at())) {
        return i;
      }
    }
    return -1;
  }

  private List<NodeInfo> actionsThat(Predicate<TraceEvent> test) {
    return record.steps().stream()
        .filter(TraceEvent::isOfAction)
        .filter(test)
        .map(TraceEvent::at)
        .toList();
  }

  private List<String> names(List<NodeInfo> nodes) {
    return nodes.stream().map(twinClass.nodeNames::nameOf).toList();
  }

  private Tick compare(String verb, String[] expected, List<NodeInfo> actual, boolean ordered) {
    List<List<NodeInfo>> meant = Stream.of(expected).map(twinClass.actionNames::find).toList();
    if (meant.size() == actual.size()
        && IntStream.range(0, meant.size()).allMatch(i -> meant.get(i).contains(actual.get(i)))) {
      return this;
    }
    List<NodeInfo> extra = new ArrayList<>(actual);
    List<String> missing = new ArrayList<>();
    Set<NodeInfo> marked = new HashSet<>();
    // A name that means many must not take the only node that a narrower one means.
    for (int i :
        IntStream.range(0, meant.size())
            .boxed()
            .sorted(Comparator.comparingInt(k -> meant.get(k).size()))
            .toList()) {
      Optional<NodeInfo> match = extra.stream().filter(meant.get(i)::contains).findFirst();
      match.ifPresent(extra::remove);
      if (match.isEmpty()) {
        missing.add(expected[i]);
        marked.addAll(meant.get(i));
      }
    }
    marked.addAll(extra);
    if (marked.isEmpty() && !ordered) {
      return this;
    }
    throw failure(
        marked.isEmpty()
            ? "the right actions " + verb + ", but in another order"
            : "other actions " + verb + " than expected",
        Phrases.list(List.of(expected)),
        Phrases.list(names(actual)),
        (missing.isEmpty() || missing.size() == expected.length
                ? ""
                : "\n  missing:  " + Phrases.list(missing))
            + (extra.isEmpty() || extra.size() == actual.size()
                ? ""
                : "\n  too many: " + Phrases.list(names(extra))),
        marked.isEmpty() ? Set.copyOf(actual) : marked);
  }

  private AssertionFailedError failure(
      String what, String expected, String actual, String difference, Set<NodeInfo> marked) {
    String table = TickTable.of(twinClass, history, marked);
    String form = "In %s, %s.\n  expected: %s\n  actual:   %s%s\n\n%s";
    String message = form.formatted(record.title(), what, expected, actual, difference, table);
    return new Drawn(message, expected, actual);
  }

  /** A failure whose message has the picture in it. */
  static final class Drawn extends AssertionFailedError {
    private static final long serialVersionUID = 1;

    Drawn(String message, String expected, String actual) {
      super(message, expected, actual);
    }

    /** For a report that quotes the message, and needs only the line of the assertion. */
    Throwable withoutPicture() {
      AssertionError bare = new AssertionError("The check failed here.");
      bare.setStackTrace(getStackTrace());
      return bare;
    }
  }
}
