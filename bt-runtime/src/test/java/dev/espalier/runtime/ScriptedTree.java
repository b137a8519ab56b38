package dev.espalier.runtime;

import dev.espalier.runtime.support.CompiledTree;
import java.util.function.IntFunction;

/** One long action, with the life cycle of a generated tree. */
final class ScriptedTree extends CompiledTree {
  /** Gets the number of the tick, from 0. */
  IntFunction<Status> action = tick -> Status.RUNNING;

  Runnable onHalt = () -> {};
  int calls;
  int halts;
  int haltRequestsSeen;
  Thread tickedOn;
  Thread haltedOn;
  private boolean running;

  @Override
  public Status tick() {
    busy = true;
    Status result;
    try {
      running = true;
      tickedOn = Thread.currentThread();
      result = action.apply(calls++);
      running = result == Status.RUNNING;
    } catch (Throwable thrown) {
      throw abort(thrown);
    }
    if (haltRequested) {
      haltRequestsSeen++;
    }
    return finish(result);
  }

  @Override
  protected void haltAll() {
    if (running) {
      running = false;
      haltedOn = Thread.currentThread();
      onHalt.run();
      halts++;
    }
  }
}
