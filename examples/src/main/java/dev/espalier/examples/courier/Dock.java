package dev.espalier.examples.courier;

import dev.espalier.annotations.BehaviorTree;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;

/** A charging dock's own tree, as its maker might ship it in a jar. */
final class Dock {
  boolean beaconOn;
  boolean contact;

  @BehaviorTree
  static Node<Dock> approach(TreeBuilder<Dock> bt) {
    return bt.onEnd(dock -> dock.beaconOn = false)
        .child(
            bt.sequence("approach")
                .action(dock -> dock.beaconOn = true)
                .waitUntil(dock -> dock.contact));
  }
}
