package dev.espalier.testkit.internal.twin;

import dev.espalier.compiler.Input;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TreeListener;
import dev.espalier.testkit.internal.twin.TraceEvent.What;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Listens to a twin and its script, and keeps its latest moments. */
final class TraceLog implements TreeListener {
  private static final int KEPT = 8;

  private final TwinClass twinClass;
  private final Deque<TickRecord> latest = new ArrayDeque<>();
  private final BitSet running = new BitSet();
  private boolean isRefused;
  private BitSet before = new BitSet();
  private Map<Object, String> changes = new LinkedHashMap<>();
  private List<TraceEvent> steps = new ArrayList<>();
  private List<ScriptedRobot.Reading> readings = new ArrayList<>();

  TraceLog(TwinClass twinClass) {
    this.twinClass = twinClass;
  }

  /** A later change of the same subject takes the place of an earlier one. */
  void changed(Object subject, String what) {
    changes.remove(subject);
    changes.put(subject, what);
  }

  void read(ScriptedRobot.Reading reading) {
    readings.add(reading);
    Input input = reading.input();
    if (input.at().kind().isEndAction()) {
      if (input.wanted() == null) {
        steps.add(new TraceEvent(What.START, input.at()));
      }
    } else if (input.wanted() != null && !reading.value().equals(input.wanted())) {
      // The tree marks a start before it asks the guards.
      steps.remove(steps.size() - 1);
      isRefused = true;
    }
  }

  @Override
  public void started(int node) {
    // To a test, an onEnd is its clean-up, which starts when the script is asked.
    if (!twinClass.node(node).kind().isEndAction()) {
      add(What.START, node);
    }
  }

  @Override
  public void returned(int node, Status status) {
    add(
        switch (status) {
          case SUCCESS -> What.SUCCESS;
          case FAILURE -> isRefused ? What.REFUSAL : What.FAILURE;
          case RUNNING -> What.RUNNING;
        },
        node);
    isRefused = false;
  }

  @Override
  public void skipped(int node) {
    add(What.SKIP, node);
  }

  @Override
  public void halted(int node) {
    add(What.HALT, node);
  }

  @Override
  public void threw(int node, Throwable thrown) {
    add(What.THROW, node);
  }

  @Override
  public void caught(int node, Throwable thrown) {
    add(What.THROW, node);
  }

  private void add(What what, int node) {
    steps.add(new TraceEvent(what, twinClass.node(node)));
    running.set(node, what == What.RUNNING);
  }

  /** Ends the record of a tick or a halt. */
  TickRecord close(int number, ScriptedRobot script, Status status) {
    List<@Nullable Object> scripted = new ArrayList<>(twinClass.inputs.size());
    twinClass.inputs.forEach(input -> scripted.add(script.peek(input)));
    BitSet after = (BitSet) running.clone();
    TickRecord record =
        new TickRecord(number, changes.values(), steps, readings, scripted, before, after, status);
    before = after;
    changes = new LinkedHashMap<>();
    steps = new ArrayList<>();
    readings = new ArrayList<>();
    if (latest.size() == KEPT) {
      latest.removeFirst();
    }
    latest.add(record);
    return record;
  }

  BitSet running() {
    return before;
  }

  List<TickRecord> latest() {
    return List.copyOf(latest);
  }
}
