package frc.robot;

import dev.espalier.annotations.*;
import dev.espalier.dsl.*;
import vendor.Log;

/** Classes that only their packages tell apart, from each other and from ours. */
public class Main {
  frc.robot.arm.Status status = frc.robot.arm.Status.HOMED;

  @Action
  dev.espalier.runtime.Status move(double speed) {
    Log.add(speed);
    return speed < 0 ? dev.espalier.runtime.Status.RUNNING : dev.espalier.runtime.Status.SUCCESS;
  }

  @BehaviorTree
  static Node<Main> run(TreeBuilder<Main> bt) {
    return bt.sequence()
        .condition(r -> r.status == frc.robot.arm.Status.HOMED)
        .action(r -> r.move(Constants.speed))
        .action(r -> r.move(frc.robot.arm.Constants.speed));
  }

  public static void main(String[] args) {
    Log.expectSameAsJava(Main::new, Main::run, MainRun::new);
  }
}

class Constants {
  static double speed = 1;
}
