import module java.base;

import dev.espalier.annotations.*;
import dev.espalier.dsl.*;
import dev.espalier.runtime.*;

public class Rover {
  @BehaviorTree
  static Node<Rover> mission(TreeBuilder<Rover> bt) {
    var steps = bt.sequence();
    for (var side : List.of("left", "right")) {
      steps = steps.action(_ -> IO.println(side));
    }
    return bt.timeout(1, TimeUnit.HOURS).child(steps);
  }

  void main() {
    IO.println(new RoverMission(this).tick());
  }
}
