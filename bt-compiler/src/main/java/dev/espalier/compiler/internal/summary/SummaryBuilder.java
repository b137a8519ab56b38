package dev.espalier.compiler.internal.summary;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** The summary of one node while it is being worked out from those of its children. */
public final class SummaryBuilder<V> {
  public final Occurrence at;
  public final Algebra<V> algebra;
  public final boolean haltFirst;
  public final List<Summary<V>> children = new ArrayList<>();
  public final Runs<V> never;
  public final Runs<V> nothing;
  public final OutcomeRuns<V> fresh;
  public final OutcomeRuns<V> resumed;

  /** Whether the node reads from the robot only when it starts. */
  public boolean readsOnce;

  SummaryBuilder(Summarizer<V> ticks, Occurrence at) {
    this.at = at;
    algebra = ticks.algebra;
    haltFirst = ticks.haltFirst;
    for (Occurrence child : at.children()) {
      children.add(ticks.of(child));
    }
    never = Runs.of(algebra, algebra.never());
    nothing = Runs.of(algebra, algebra.nothing());
    fresh = new OutcomeRuns<>(at.node().outcomes(), never);
    resumed = new OutcomeRuns<>(at.node().outcomes(), never);
  }

  public Summary<V> child(int index) {
    return children.get(index);
  }

  public int size() {
    return children.size();
  }

  public <D extends Detail> D detail(Class<D> type) {
    return at.node().detail(type);
  }

  /** The runs of a part of the node, which may have outcomes that the node has not. */
  public OutcomeRuns<V> scratch() {
    return new OutcomeRuns<>(EnumSet.allOf(Outcome.class), never);
  }

  public Runs<V> call(Outcome outcome, boolean starting) {
    if (at.node().leaf().isEmpty()) {
      return nothing;
    }
    V call = algebra.call(at, outcome, starting);
    return new Runs<>(algebra, call, algebra.ended(call));
  }

  /** A tick of a child whose running parent reuses the result of a finished long action. */
  public OutcomeRuns<V> held(int index) {
    boolean isHeld = at.child(index).node().isLongAction();
    return child(index)
        .any()
        .map(
            (outcome, runs) ->
                isHeld && outcome != RUNNING && runs.exist() ? runs.optional() : runs);
  }

  /** For each child, a value of the later children combined; the last child gets {@code none}. */
  public List<Runs<V>> later(
      Function<Summary<V>, Runs<V>> value, Runs<V> none, BinaryOperator<Runs<V>> combine) {
    List<Runs<V>> combined = new ArrayList<>(Collections.nCopies(size(), none));
    for (int i = size() - 2; i >= 0; i--) {
      combined.set(i, combine.apply(value.apply(child(i + 1)), combined.get(i + 1)));
    }
    return combined;
  }

  public List<Runs<V>> laterRunning() {
    return later(Summary::running, never, Runs::or);
  }

  /** For each child, the halts of any of the later ones. */
  public List<Runs<V>> laterHalts() {
    return later(child -> child.halt().optional(), nothing, Runs::then);
  }

  /** The summary of a node that also does all that its one child does. */
  public Summary<V> passThrough() {
    fresh.add(nothing, child(0).fresh());
    resumed.add(nothing, child(0).resumed());
    return oneAtATime();
  }

  /** The summary of a node in which at most one child runs. */
  public Summary<V> oneAtATime() {
    return done(children.stream().map(Summary::halt).reduce(nothing, Runs::or));
  }

  /** The summary of a node in which any children may run together. */
  public Summary<V> together() {
    List<Runs<V>> laterRunning = laterRunning();
    Runs<V> halt = nothing;
    for (int i = 0; i < size(); i++) {
      halt = halt.then(child(i).halt().beside(laterRunning.get(i), false).optional());
    }
    // Children are halted first to last, also when the node ends in the tick in which it starts.
    for (Outcome outcome : List.of(SUCCESS, FAILURE, SKIPPED)) {
      fresh.add(outcome, fresh.get(outcome).then(halt.reordered()));
    }
    return done(halt);
  }

  public Summary<V> done(Runs<V> halt) {
    boolean runs = fresh.get(RUNNING).exist();

    return new Summary<>(
        afterReading(fresh),
        !runs ? scratch() : readsOnce ? resumed : afterReading(resumed),
        halt.then(Runs.of(algebra, algebra.halted(at))).onlyIf(runs));
  }

  private OutcomeRuns<V> afterReading(OutcomeRuns<V> row) {
    V read = at.node().leaf().isEmpty() ? algebra.read(at) : algebra.nothing();
    return read.equals(algebra.nothing())
        ? row
        : row.map((outcome, runs) -> Runs.of(algebra, read).then(runs));
  }

  /** The summary of a leaf that can have any of its outcomes in any tick. */
  public Summary<V> leaf() {
    for (Outcome outcome : at.node().outcomes()) {
      fresh.add(outcome, call(outcome, true));
      resumed.add(outcome, call(outcome, false));
    }
    return oneAtATime();
  }
}
