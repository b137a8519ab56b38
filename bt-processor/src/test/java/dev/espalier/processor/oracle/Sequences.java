package dev.espalier.processor.oracle;

import static dev.espalier.processor.oracle.Result.F;
import static dev.espalier.processor.oracle.Result.K;
import static dev.espalier.processor.oracle.Result.R;
import static dev.espalier.processor.oracle.Result.S;

/** The rules of the nodes that take their children in turn. */
final class Sequences {
  private Sequences() {}

  /** A sequence or fallback of the first {@code length} children. */
  static Result chain(Node node, Result onward, int length) {
    boolean yields =
        node.kind == Kind.ASYNC_SEQUENCE
            || node.kind == Kind.ASYNC_FALLBACK
            || node.kind == Kind.SEQUENCE_WITH_MEMORY;
    while (node.cursor < length) {
      Node child = childAtCursor(node);
      boolean wasRunning = child.active;
      Result result = child.tick();
      if (result != onward && result != K) {
        return result;
      }
      node.cursor++;
      if (result == K) {
        node.skips++;
      } else if (yields && !wasRunning && node.cursor < length) {
        return R;
      }
    }
    return node.skips == length ? K : onward;
  }

  private static Node childAtCursor(Node node) {
    if (!node.kind.isRandom()) {
      return node.child(node.cursor);
    }
    if (!node.child(node.deck[node.cursor]).active) {
      node.tree.choices.draw(node.deck, node.cursor);
    }
    return node.child(node.deck[node.cursor]);
  }

  static Result withMemory(Node node) {
    node.cursor = node.kept;
    try {
      return chain(node, S, node.size());
    } finally {
      node.kept = node.cursor % node.size();
    }
  }

  static Result pipeline(Node node) {
    boolean allSkipped = true;
    for (int place = 0; place < node.size(); place++) {
      Result result = node.child(place).tickHeld();
      if (result == F) {
        return F;
      }
      if (result == R && place >= node.cursor) {
        node.cursor = place;
        return R;
      }
      allSkipped &= result == K;
    }
    return allSkipped ? K : S;
  }

  static Result roundRobin(Node node) {
    while (node.count < node.size()) {
      Result result = node.child(node.kept).tick();
      if (result == R) {
        return R;
      }
      node.count++;
      node.skips += result == K ? 1 : 0;
      node.kept = (node.kept + 1) % node.size();
      if (node.kept == 0 && node.kind == Kind.ROUND_ROBIN_NO_WRAP) {
        break;
      }
      if (result == S) {
        return S;
      }
    }
    node.kept = 0;
    return node.skips == node.size() ? K : F;
  }

  static Result recovery(Node node) {
    Node remedy = node.child(1);
    while (true) {
      if (!remedy.active) {
        Result result = node.child(0).tick();
        if (result != F || node.count == node.spec.number(0)) {
          return result;
        }
      }
      Result result = remedy.tick();
      if (result != S) {
        return result == R ? R : F;
      }
      node.count++;
    }
  }

  /** It is catching once its cursor is at the last child. */
  static Result tryCatch(Node node) {
    int last = node.size() - 1;
    if (node.cursor < last) {
      Result result = chain(node, S, last);
      if (result != F) {
        return result;
      }
      node.tree.checkRequest();
      node.cursor = last;
      node.skips = 0;
    }
    return node.child(last).tick() == R ? R : F;
  }

  /** Its count says that it has begun: after a request to halt it does not, and owes no catch. */
  static Result tryCatchOnHalt(Node node, boolean starting) {
    if (starting) {
      node.tree.checkRequest();
      node.count = 1;
    }
    return tryCatch(node);
  }

  /** Comes when a tryCatchOnHalt has halted its running child. */
  static void catchOnHalt(Node node) {
    Interpreter tree = node.tree;
    int last = node.size() - 1;
    if (node.count == 0 || node.cursor == last || tree.aborting) {
      return;
    }
    node.cursor = last;
    boolean requested = tree.haltRequested;
    tree.haltRequested = false;
    try {
      node.child(last).tick();
    } catch (Interpreter.Abandoned abandoned) {
      requested = true;
    }
    tree.haltRequested |= requested;
    node.child(last).halt();
  }
}
