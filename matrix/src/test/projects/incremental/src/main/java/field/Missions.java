package field;

import dev.espalier.annotations.*;
import dev.espalier.dsl.*;

class Missions {
  @BehaviorTree
  static Node<Rover> mission(TreeBuilder<Rover> bt) {
    return bt.reactiveSequence().condition(Rover::isClear).child(Routes.leave(bt));
  }
}
