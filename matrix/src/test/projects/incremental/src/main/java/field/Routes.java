package field;

import dev.espalier.dsl.*;

class Routes {
  static Node<Rover> leave(TreeBuilder<Rover> bt) {
    Composite<Rover> steps = bt.sequence();
    for (int i = 0; i < Tuning.BEEPS; i++) {
      steps = steps.action(r -> r.beep(1));
    }
    return steps.action(r -> r.wheels.drive());
  }
}
