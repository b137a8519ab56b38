package golden;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.BehaviorTree;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Status;

abstract class Sprinkler {
  @BehaviorTree("SprinklerTree")
  static Node<Sprinkler> cycle(TreeBuilder<Sprinkler> bt) {
    return bt.repeat(3)
        .child(
            bt.sequence("water and soak")
                .child(bt.timeout(30, SECONDS).action(Sprinkler::water))
                .sleep(60, SECONDS));
  }

  @Action
  abstract Status water();
}
