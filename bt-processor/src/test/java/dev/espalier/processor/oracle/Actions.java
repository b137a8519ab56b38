package dev.espalier.processor.oracle;

import static dev.espalier.processor.oracle.Result.R;
import static dev.espalier.processor.oracle.Result.S;

/** The rules of the leaves that act. */
final class Actions {
  private Actions() {}

  static Result instant(Node node) {
    prepare(node, true);
    return Result.of(node.tree.world.act(node.name) || node.kind == Kind.VOID);
  }

  static Result lasting(Node node, boolean starting) {
    prepare(node, starting);
    node.showItem();
    return Result.of(node.tree.world.work(node.name));
  }

  /** A nested tree that fails after a request to halt has given up, and is halted with the rest. */
  static Result nested(Node node, boolean starting) {
    Result result = lasting(node, starting);
    return result == Result.F && node.tree.haltRequested ? R : result;
  }

  static Result future(Node node, boolean starting) {
    prepare(node, starting);
    if (starting) {
      node.signal(Signal.SUBMIT);
      node.owed.add(0, Signal.CANCEL);
    }
    return Result.of(node.tree.world.work(node.name));
  }

  static Result sleep(Node node, boolean starting) {
    prepare(node, starting);
    if (starting) {
      node.timer = node.nanos();
    }
    return node.timer > 0 ? R : S;
  }

  /** All that comes before a call. The hooks that each step runs may request a halt. */
  private static void prepare(Node node, boolean starting) {
    node.tree.checkRequest();
    if (starting) {
      node.takesOver = true;
      try {
        Reactive.handOverTo(node);
      } finally {
        node.takesOver = false;
      }
      node.tree.checkRequest();
      node.start();
      node.tree.checkRequest();
    }
  }
}
