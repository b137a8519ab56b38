package dev.espalier.benchmarks.support;

import com.badlogic.gdx.ai.btree.LeafTask;
import com.badlogic.gdx.ai.btree.Task;
import com.badlogic.gdx.ai.btree.branch.DynamicGuardSelector;
import com.badlogic.gdx.ai.btree.branch.Parallel;
import com.badlogic.gdx.utils.Array;

/** Builds the trees of gdx-ai. */
public final class Gdx {
  private Gdx() {}

  @SafeVarargs
  public static <E> Array<Task<E>> tasks(Task<E>... tasks) {
    Array<Task<E>> array = new Array<>(tasks.length);
    for (Task<E> task : tasks) {
      array.add(task);
    }
    return array;
  }

  public static <E> Task<E> guarded(Task<E> guard, Task<E> task) {
    task.setGuard(guard);
    return task;
  }

  /** A leaf that calls one of the methods that all contenders share. */
  public abstract static class Leaf<E> extends LeafTask<E> {
    protected static Status of(boolean test) {
      return test ? Status.SUCCEEDED : Status.FAILED;
    }

    protected static Status of(dev.espalier.runtime.Status result) {
      if (result == dev.espalier.runtime.Status.RUNNING) {
        return Status.RUNNING;
      }
      return of(result == dev.espalier.runtime.Status.SUCCESS);
    }

    @Override
    protected Task<E> copyTo(Task<E> task) {
      return task;
    }
  }

  /** A leaf with a halt hook. */
  public abstract static class LongAction<E> extends Leaf<E> {
    protected abstract void halted();

    @Override
    public final void end() {
      if (status == Status.CANCELLED) {
        halted();
      }
    }
  }

  /**
   * Forgets its running child when it is cancelled. The original does not, and later resumes that
   * child in the middle.
   */
  public static final class Priorities<E> extends DynamicGuardSelector<E> {
    public Priorities(Array<Task<E>> branches) {
      super(branches);
    }

    @Override
    protected void cancelRunningChildren(int startIndex) {
      super.cancelRunningChildren(startIndex);
      runningChild = null;
    }
  }

  /**
   * A parallel whose finished children stay finished. The original empties its children when it
   * ends, as if for a pool, and remembers their results when it is cancelled.
   */
  public static final class Join<E> extends Parallel<E> {
    public Join(Array<Task<E>> pair) {
      super(Policy.Sequence, Orchestrator.Join, pair);
    }

    @Override
    protected void cancelRunningChildren(int startIndex) {
      super.cancelRunningChildren(startIndex);
      for (int i = 0; i < children.size; i++) {
        children.get(i).resetTask();
      }
    }

    @Override
    public void resetAllChildren() {}
  }
}
