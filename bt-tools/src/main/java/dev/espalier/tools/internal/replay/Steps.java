package dev.espalier.tools.internal.replay;

import dev.espalier.runtime.Outline;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gathers the records of a recording into steps. */
final class Steps {
  private static final Pattern RECORD =
      Pattern.compile("([TH+=!]) (\\d{1,18}) (-?\\d+)(?: (.*))?", Pattern.DOTALL);
  private static final Pattern EVENT = Pattern.compile("[bsfrkhx]\\d{1,9}");

  private final Outline tree;
  private final List<Step> closed = new ArrayList<>();
  private final BitSet running = new BitSet();
  private final List<NodeEvent> events = new ArrayList<>();
  private Map<Integer, Character> resultsBefore = Map.of();
  private long originNanos;

  // The open step, to which later records may add.
  private long id = -1;
  private long tick;
  private long lastTick;
  private long nanos;
  private long lastNanos;
  private boolean between;
  private String thrown = "";
  private boolean grown;

  Steps(Outline tree) {
    this.tree = tree;
  }

  /**
   * Takes in a record.
   *
   * @throws IllegalArgumentException if it is damaged; then nothing has changed
   */
  void add(String line) {
    Matcher record = RECORD.matcher(line);
    require(record.matches(), "it is no record");
    char letter = line.charAt(0);
    long atTick = Long.parseLong(record.group(2));
    long atNanos = Long.parseLong(record.group(3));
    String rest = Objects.requireNonNullElse(record.group(4), "");
    List<NodeEvent> more = letter == '!' ? List.of() : events(rest);
    require(letter == 'T' ? atTick > lastTick : atTick >= lastTick, "its tick is out of order");
    if (letter == 'T' || letter == 'H') {
      open(letter == 'H', atTick, atNanos);
    }
    require(id >= 0, "it continues nothing");
    thrown = letter == '!' ? rest : thrown;
    lastTick = atTick;
    lastNanos = atNanos;
    grown = true;
    for (NodeEvent event : more) {
      events.add(event);
      if (event.letter() != NodeEvent.THREW) {
        running.set(
            event.node(), event.letter() == NodeEvent.STARTED || event.letter() == NodeEvent.RUNS);
      }
    }
  }

  /** The steps that are new or have grown since the last call. */
  List<Step> take() {
    close();
    List<Step> taken = List.copyOf(closed);
    closed.clear();
    return taken;
  }

  private List<NodeEvent> events(String text) {
    List<NodeEvent> parsed = new ArrayList<>();
    for (String word : text.isEmpty() ? new String[0] : text.split(" ", -1)) {
      require(EVENT.matcher(word).matches(), "it holds something that is no event");
      NodeEvent event = new NodeEvent(word.charAt(0), Integer.parseInt(word.substring(1)));
      require(event.node() < tree.size(), "the tree has no node " + event.node());
      parsed.add(event);
    }
    return parsed;
  }

  private void open(boolean isBetween, long atTick, long atNanos) {
    close();
    resultsBefore = new HashMap<>();
    if (atTick > lastTick + 1) {
      // Ticks were lost, and with them the knowledge of what runs.
      running.clear();
    } else {
      events.stream()
          .filter(NodeEvent::isResult)
          .forEach(event -> resultsBefore.put(event.node(), event.letter()));
    }
    originNanos = id < 0 ? atNanos : originNanos;
    id++;
    tick = atTick;
    nanos = atNanos;
    between = isBetween;
    thrown = "";
    events.clear();
  }

  private void close() {
    if (grown) {
      grown = false;
      double time = (nanos - originNanos) / 1e9;
      double lastTime = (lastNanos - originNanos) / 1e9;
      String text = events.stream().map(NodeEvent::toString).collect(Collectors.joining(" "));
      List<Integer> nodes = running.stream().boxed().toList();
      List<Step.Cause> causes = Causes.of(tree, events, resultsBefore, between);
      closed.add(
          new Step(id, tick, lastTick, time, lastTime, between, text, nodes, causes, thrown));
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
