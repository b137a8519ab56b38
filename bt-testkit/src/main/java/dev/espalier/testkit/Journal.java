package dev.espalier.testkit;

import dev.espalier.processor.model.Kind;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TreeListener;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Listens to a twin and its script, and keeps its latest moments. */
final class Journal implements TreeListener {
  private static final int KEPT = 8;

  private final Mould mould;
  private final Deque<Moment> latest = new ArrayDeque<>();
  private final BitSet running = new BitSet();
  private boolean isRefused;
  private BitSet before = new BitSet();
  private Map<Object, String> changes = new LinkedHashMap<>();
  private List<Step> steps = new ArrayList<>();
  private List<Script.Reading> readings = new ArrayList<>();

  Journal(Mould mould) {
    this.mould = mould;
  }

  /** A later change of the same subject takes the place of an earlier one. */
  void changed(Object subject, String what) {
    changes.remove(subject);
    changes.put(subject, what);
  }

  void read(Script.Reading reading) {
    readings.add(reading);
    Input input = reading.input();
    if (input.at().kind() == Kind.ON_END) {
      if (input.wanted() == null) {
        steps.add(new Step(Step.What.START, input.at()));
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
    if (mould.node(node).kind() != Kind.ON_END) {
      add(Step.What.START, node);
    }
  }

  @Override
  public void returned(int node, Status status) {
    add(
        switch (status) {
          case SUCCESS -> Step.What.SUCCESS;
          case FAILURE -> isRefused ? Step.What.REFUSAL : Step.What.FAILURE;
          case RUNNING -> Step.What.RUNNING;
        },
        node);
    isRefused = false;
  }

  @Override
  public void skipped(int node) {
    add(Step.What.SKIP, node);
  }

  @Override
  public void halted(int node) {
    add(Step.What.HALT, node);
  }

  @Override
  public void threw(int node, Throwable thrown) {
    add(Step.What.THROW, node);
  }

  @Override
  public void caught(int node, Throwable thrown) {
    add(Step.What.THROW, node);
  }

  private void add(Step.What what, int node) {
    steps.add(new Step(what, mould.node(node)));
    running.set(node, what == Step.What.RUNNING);
  }

  /** Ends a moment. */
  Moment close(int number, Script script, Status status) {
    List<@Nullable Object> scripted = new ArrayList<>(mould.inputs.size());
    mould.inputs.forEach(input -> scripted.add(script.peek(input)));
    BitSet after = (BitSet) running.clone();
    Moment moment =
        new Moment(number, changes.values(), steps, readings, scripted, before, after, status);
    before = after;
    changes = new LinkedHashMap<>();
    steps = new ArrayList<>();
    readings = new ArrayList<>();
    if (latest.size() == KEPT) {
      latest.removeFirst();
    }
    latest.add(moment);
    return moment;
  }

  BitSet running() {
    return before;
  }

  List<Moment> latest() {
    return List.copyOf(latest);
  }
}
