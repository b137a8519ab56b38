package dev.espalier.runtime.support;

import dev.espalier.runtime.Child;
import dev.espalier.runtime.Children;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TickException;

/**
 * The children of one occurrence of a {@code @Control} method. It holds that method to its rules.
 */
public final class Handles implements Children {
  // What the handles use is not private, for which Java 8 would add a method each.
  final CompiledTree tree;
  final String node;
  boolean open;
  long calls;

  private final Handle[] handles;
  private @Nullable Throwable thrown;

  /** For the children that the tree numbers from {@code first} on. */
  public Handles(CompiledTree tree, String node, int first, int size) {
    this.tree = tree;
    this.node = node;
    handles = new Handle[size];
    for (int i = 0; i < size; i++) {
      handles[i] = new Handle(first + i);
    }
  }

  @Override
  public int size() {
    return handles.length;
  }

  @Override
  public Child get(int index) {
    return handles[index];
  }

  /** Comes before each call of the method. */
  public void open() {
    open = true;
    calls++;
  }

  /** Comes after each call, and throws again what the method caught. */
  public void close() {
    rethrow();
    open = false;
  }

  /** What a child threw goes before anything that the method threw in its place. */
  public Throwable blame(Throwable fromMethod) {
    if (thrown == null || thrown == fromMethod) {
      return fromMethod;
    }
    thrown.addSuppressed(fromMethod);
    return thrown;
  }

  /** Comes when the node's activation has ended and its children are halted. */
  public void idle() {
    open = false;
    thrown = null;
    for (Handle handle : handles) {
      handle.forget();
    }
  }

  private void rethrow() {
    if (thrown != null) {
      throw Faults.raise(thrown);
    }
  }

  RuntimeException remember(Throwable throwable) {
    thrown = Faults.unchecked(tree.getClass(), throwable);
    return Faults.raise(thrown);
  }

  /** Closes the handles while a child works, in case its leaves have got hold of them. */
  void enter() {
    rethrow();
    if (!open) {
      throw new TickException("A child of \"" + node + "\" was used outside that method's call");
    }
    open = false;
  }

  private final class Handle implements Child {
    private final int number;
    private long tickedInCall;
    private boolean running;
    private boolean skipped;

    Handle(int number) {
      this.number = number;
    }

    @Override
    public Status tick() {
      enter();
      if (tickedInCall == calls) {
        throw remember(new TickException('"' + node + "\" ticked a child twice in one call"));
      }
      tickedInCall = calls;
      Status result;
      try {
        result = tree.tickChild(number);
      } catch (Throwable throwable) {
        throw remember(throwable);
      }
      open = true;
      skipped = tree.isSkip(result);
      // A child that gave up counts as running until the halt reaches it.
      Status told = result != null ? result : skipped ? Status.SUCCESS : Status.RUNNING;
      running = told == Status.RUNNING;
      return told;
    }

    void forget() {
      running = false;
      skipped = false;
    }

    @Override
    public void halt() {
      enter();
      forget();
      try {
        tree.haltChild(number);
      } catch (Throwable throwable) {
        throw remember(throwable);
      }
      open = true;
    }

    @Override
    public boolean isRunning() {
      return running;
    }

    @Override
    public boolean wasSkipped() {
      return skipped;
    }
  }
}
