package dev.espalier.processor.oracle;

import dev.espalier.runtime.Child;
import dev.espalier.runtime.Children;
import dev.espalier.runtime.Status;

/**
 * The bodies of some {@code @Control} methods. They are a user's code, so the interpreter and the
 * generated trees run the same.
 */
public final class Controls {
  private Controls() {}

  /** The state of {@link #everyOther}. */
  public static final class Toggle {
    boolean on;
  }

  /** Ticks its child, halts it, leaves it waiting or ends over its head, as the robot says. */
  public static Status gate(World world, String name, Child child) {
    world.signal(name, Signal.CONTROL);
    switch (world.read(name, 8)) {
      case 0:
        child.halt();
        return Status.RUNNING;
      case 1:
        return child.isRunning() ? Status.RUNNING : Status.FAILURE;
      case 2:
        return Status.SUCCESS;
      case 3:
        child.halt();
        return child.tick();
      default:
        return child.tick();
    }
  }

  /** Ticks its child on every other call, whatever happens in between. */
  public static Status everyOther(World world, String name, Child child, Toggle toggle) {
    world.signal(name, Signal.CONTROL);
    toggle.on = !toggle.on;
    return toggle.on ? child.tick() : Status.RUNNING;
  }

  /** A race from the last child to the first, which passes over skipped children. */
  public static Status backwards(World world, String name, Children children) {
    world.signal(name, Signal.CONTROL);
    Status outcome = Status.FAILURE;
    for (int i = children.size() - 1; i >= 0; i--) {
      Status status = children.get(i).tick();
      if (status == Status.RUNNING) {
        outcome = status;
      } else if (!children.get(i).wasSkipped()) {
        return status;
      }
    }
    return outcome;
  }

  /** Ticks all children and runs while any does. It tries to swallow what they throw. */
  public static Status stubborn(World world, String name, Children children) {
    world.signal(name, Signal.CONTROL);
    Status outcome = Status.SUCCESS;
    for (int i = 0; i < children.size(); i++) {
      try {
        if (children.get(i).tick() == Status.RUNNING) {
          outcome = Status.RUNNING;
        }
      } catch (RuntimeException swallowed) {
        outcome = Status.FAILURE;
      }
    }
    return outcome;
  }
}
