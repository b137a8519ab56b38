package dev.espalier.processor.oracle;

import static dev.espalier.processor.oracle.Result.F;
import static dev.espalier.processor.oracle.Result.K;
import static dev.espalier.processor.oracle.Result.R;
import static dev.espalier.processor.oracle.Result.S;

import java.util.concurrent.TimeUnit;

/** The rules of the nodes that have one child. */
final class Decorators {
  private Decorators() {}

  static Result map(Node node, Result forSuccess, Result forFailure) {
    Result result = node.child(0).tick();
    return result == S ? forSuccess : result == F ? forFailure : result;
  }

  static Result loop(Node node, Result again, boolean starting) {
    if (starting) {
      boolean read = node.spec.numbers().isEmpty();
      node.reading = read ? node.tree.world.read(node.name, World.COUNTS) : node.spec.number(0);
    }
    while (node.count < node.reading) {
      boolean wasRunning = node.child(0).active;
      Result result = node.child(0).tick();
      if (result != again) {
        return result;
      }
      node.count++;
      if (!wasRunning && node.count < node.reading) {
        return R;
      }
    }
    return again;
  }

  /** It counts nothing, so that a search over states ends. */
  static Result forever(Node node, Result again) {
    boolean wasRunning = node.child(0).active;
    Result result = node.child(0).tick();
    if (result != again) {
      return result;
    }
    return wasRunning ? forever(node, again) : R;
  }

  static Result timeout(Node node, boolean starting) {
    if (starting) {
      node.timer = node.nanos();
    }
    boolean unlimited = node.kind == Kind.TIMEOUT && node.spec.number(0) == 0;
    return node.timer > 0 || unlimited ? node.child(0).tick() : F;
  }

  static Result delay(Node node, boolean starting) {
    if (starting) {
      node.timer = node.nanos();
    }
    return node.timer > 0 ? R : node.child(0).tick();
  }

  static Result cooldown(Node node, boolean starting) {
    if (node.keptTimer > 0) {
      return F;
    }
    if (starting) {
      node.reading = node.nanos();
    }
    Result result = node.child(0).tick();
    if (result == S) {
      node.keptTimer = node.reading;
    }
    return result;
  }

  static Result rateLimit(Node node) {
    if (!node.child(0).active) {
      if (node.keptTimer > 0) {
        return R;
      }
      node.keptTimer = period(node);
    }
    return node.child(0).tick();
  }

  /** A start counts only if the child's first tick is not cut short. */
  static Result throttle(Node node) {
    boolean starts = !node.child(0).active;
    if (starts && node.keptTimer > 0) {
      return node.keptResult == null ? R : node.keptResult;
    }
    Result result = node.child(0).tick();
    node.keptResult = result.decides() ? result : null;
    if (starts) {
      node.keptTimer = period(node);
    }
    return result;
  }

  private static long period(Node node) {
    return TimeUnit.SECONDS.toNanos(1) / node.spec.number(0);
  }

  static Result once(Node node) {
    if (node.keptResult != null) {
      return node.keptResult;
    }
    Result result = node.child(0).tick();
    if (result.decides()) {
      node.keptResult = node.kind == Kind.RUN_ONCE ? K : result;
    }
    return result;
  }

  static Result onEnd(Node node, boolean starting) {
    if (starting) {
      node.tree.checkRequest();
      node.owed.add(Signal.END);
    }
    Result result = node.child(0).tick();
    if (result != R) {
      node.tree.checkRequest();
    }
    return result;
  }

  /** Its count is 1 while an action below it halts a branch outside it. */
  static Result failOn(Node node) {
    try {
      return node.child(0).tick();
    } catch (Interpreter.Abandoned abandoned) {
      throw abandoned;
    } catch (RuntimeException thrown) {
      if (node.spec.number(0) == 0 || node.count > 0) {
        throw thrown;
      }
      boolean wasAborting = node.tree.aborting;
      node.tree.aborting = true;
      haltDespiteThrows(node.child(0));
      node.tree.aborting = wasAborting;
      return F;
    }
  }

  private static void haltDespiteThrows(Node node) {
    try {
      node.halt();
    } catch (RuntimeException caughtToo) {
      haltDespiteThrows(node);
    }
  }

  static Result forEach(Node node) {
    boolean remembers =
        node.kind == Kind.FOR_EACH_WITH_MEMORY || node.kind == Kind.FOR_EACH_INDEX_WITH_MEMORY;
    if (!remembers) {
      return walkItems(node);
    }
    node.cursor = node.kept;
    try {
      return walkItems(node);
    } finally {
      node.kept = node.cursor;
    }
  }

  private static Result walkItems(Node node) {
    boolean overList = node.kind == Kind.FOR_EACH || node.kind == Kind.FOR_EACH_WITH_MEMORY;
    Node body = node.child(0);
    boolean mayStart = true;
    while (true) {
      boolean wasRunning = body.active;
      if (!wasRunning) {
        int size =
            overList ? World.listSize(node.name) : node.tree.world.read(node.name, World.COUNTS);
        if (node.cursor >= size) {
          node.cursor = 0;
          return S;
        }
        if (!mayStart) {
          return R;
        }
        node.reading = overList ? World.listItem(size, node.cursor) : node.cursor;
      }
      Result result = body.tick();
      if (result == R || result == F) {
        return result;
      }
      node.cursor++;
      mayStart = wasRunning;
    }
  }
}
