package dev.espalier.examples.courier;

import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.OnHalt;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Status;

/** A part with a subtree of its own, which knows nothing of the robot that it is mounted on. */
final class Lift {
  int heightCentimetres;
  boolean loaded = true;
  String message = "";

  static Node<Lift> unload(TreeBuilder<Lift> bt) {
    return bt.sequence("unload")
        .action(lift -> lift.moveTo(80))
        .waitUntil(lift -> !lift.loaded)
        .action(lift -> lift.moveTo(0));
  }

  @Action
  Status moveTo(int centimetres) {
    heightCentimetres += 20 * Integer.signum(centimetres - heightCentimetres);
    return heightCentimetres == centimetres ? SUCCESS : RUNNING;
  }

  /** A hook may take the arguments of its action's latest call. */
  @OnHalt("moveTo")
  void reportHalt(int centimetres) {
    message = "Stopped at " + heightCentimetres + " cm on the way to " + centimetres + " cm";
  }
}
