package dev.espalier.processor.semantics;

import dev.espalier.processor.meaning.Examples;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** A nested tree follows the clock and the request to halt of the tree that ticks it. */
class NestedTreesTest {
  private static final String NAP =
      "@BehaviorTree(\"Nap\") static Node<Rover> nap(TreeBuilder<Rover> bt) { return bt.sleep(1, HOURS); } "
          + "@BehaviorTree(\"Middle\") static Node<Rover> middle(TreeBuilder<Rover> bt) { return bt.behavior(r -> r.nap); } "
          + "Behavior middle = new Middle(this); ";
  private static final String AN_HOUR =
      "log(tree.tick()); clock.advance(1, HOURS); log(tree.tick());";

  @TestFactory
  Stream<DynamicTest> clocks() {
    return new Examples()
        .logs(
            "through trees that have no time nodes",
            NAP + "Behavior nap = new Nap(this);",
            "return bt.behavior(r -> r.middle);",
            AN_HOUR,
            "RUNNING, SUCCESS")
        .logs(
            "unless it was given one, even the system's",
            NAP + "Behavior nap = new Nap(this, NanoClock.SYSTEM);",
            "return bt.behavior(r -> r.middle);",
            AN_HOUR,
            "RUNNING, RUNNING")
        .logs(
            "only while it is ticked from there",
            NAP + "Behavior nap = new Nap(this);",
            "return bt.behavior(r -> r.nap);",
            "tree.tick(); tree.halt(); r.nap.tick(); clock.advance(2, HOURS); log(r.nap.tick());",
            "RUNNING")
        .logs(
            "and all share one reading",
            NAP + "Behavior nap = new Nap(this); Behavior other = new Nap(this); long reads;",
            "return bt.timeout(1, DAYS).child(bt.parallel().behavior(r -> r.middle).behavior(r -> r.other));",
            "new Tree(r, () -> r.reads++).tick(); log(r.reads);",
            "1")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> requestsToHalt() {
    String inner =
        "Behavior outer; boolean stops = true; Behavior inner = new Inner(this); Behavior middle = new Middle(this); "
            + "@Action void check() { if (stops) outer.requestHalt(); } @Action Status drive() { log(\"drive\"); return SUCCESS; } void end() { log(\"end\"); } "
            + "@BehaviorTree(\"Inner\") static Node<Rover> inner(TreeBuilder<Rover> bt) { return bt.onEnd(Rover::end).child(bt.sequence().action(Rover::check).action(Rover::drive)); } "
            + "@BehaviorTree(\"Middle\") static Node<Rover> middle(TreeBuilder<Rover> bt) { return bt.fallback().behavior(r -> r.inner).action(Rover::drive); }";
    return new Examples()
        .logs(
            "reach every level, and count as no failure",
            inner,
            "return bt.oneShot().behavior(r -> r.middle);",
            "r.outer = tree; log(tree.tick()); r.stops = false; log(tree.tick());",
            "end, FAILURE, drive, end, SUCCESS")
        .logs(
            "of the nested tree stay its own",
            inner,
            "return bt.behavior(r -> r.middle);",
            "r.outer = r.inner; log(tree.tick());",
            "end, drive, SUCCESS")
        .tests();
  }
}
