package dev.espalier.processor.oracle;

import dev.espalier.runtime.Child;
import dev.espalier.runtime.Children;
import dev.espalier.runtime.Status;

/** One call of a {@code @Control} method, and the handles that it is given. */
final class ControlCall implements Children {
  private final Node node;
  private final boolean[] skipped;

  /** What a child threw. It stops the tree even if the method catches it. */
  private RuntimeException thrown;

  ControlCall(Node node) {
    this.node = node;
    skipped = new boolean[node.size()];
  }

  Result run(boolean starting) {
    node.tree.checkRequest();
    if (starting) {
      node.start();
      node.tree.checkRequest();
    }
    Status status = call(node.tree.world);
    rethrow();
    node.tree.checkRequest();
    return Result.of(status);
  }

  private Status call(World world) {
    return switch (node.kind) {
      case GATE -> Controls.gate(world, node.name, get(0));
      case BACKWARDS -> Controls.backwards(world, node.name, this);
      case STUBBORN -> Controls.stubborn(world, node.name, this);
      case EVERY_OTHER -> everyOther(world);
      default -> throw new AssertionError(node.kind);
    };
  }

  private Status everyOther(World world) {
    Controls.Toggle toggle = new Controls.Toggle();
    toggle.on = node.kept == 1;
    try {
      return Controls.everyOther(world, node.name, get(0), toggle);
    } finally {
      node.kept = toggle.on ? 1 : 0;
    }
  }

  private void rethrow() {
    if (thrown != null) {
      throw thrown;
    }
  }

  @Override
  public int size() {
    return node.size();
  }

  @Override
  public Child get(int place) {
    Node child = node.child(place);
    return new Child() {
      @Override
      public Status tick() {
        rethrow();
        try {
          Result result = child.tick();
          skipped[place] = result == Result.K;
          return result.status();
        } catch (Interpreter.Abandoned abandoned) {
          // The method is the user's, so it is not unwound: the request is seen when it returns.
          return Status.RUNNING;
        } catch (RuntimeException e) {
          thrown = e;
          throw e;
        }
      }

      @Override
      public void halt() {
        rethrow();
        try {
          child.halt();
        } catch (RuntimeException e) {
          thrown = e;
          throw e;
        }
      }

      @Override
      public boolean isRunning() {
        return child.active;
      }

      @Override
      public boolean wasSkipped() {
        return skipped[place];
      }
    };
  }
}
