package field;

import dev.espalier.annotations.*;
import dev.espalier.dsl.*;
import dev.espalier.runtime.*;
import lombok.*;

@Getter
@RequiredArgsConstructor
public class Rover extends Board {
  @Value
  static class Pose {
    double x;
  }

  @Data
  static class Arm {
    @Getter(onMethod_ = @Condition)
    private boolean homed;

    @Action
    @Synchronized
    Status move(double x) {
      System.out.println("move " + x);
      return Status.RUNNING;
    }

    @OnHalt("move")
    @SneakyThrows
    void hold() {
      System.out.println("hold");
    }
  }

  private final Pose goal;
  private final Arm arm = new Arm();
  private final Lamp lamp = new Lamp();

  @Condition
  Status hasGoal() {
    var known = getGoal();
    return known == null ? Status.FAILURE : Status.SUCCESS;
  }

  @BehaviorTree
  static Node<Rover> mission(TreeBuilder<Rover> bt) {
    return bt.sequence()
        .condition(Rover::hasGoal)
        .child(bt.retry(Pins.TRIES).action(Rover::wake))
        .action(r -> r.getLamp().blink(Pins.LED))
        .action(r -> r.getArm().setHomed(true))
        .condition(r -> r.getArm().isHomed())
        .action(r -> r.getArm().move(r.getGoal().getX()));
  }

  public static void main(String[] args) {
    val mission = new RoverMission(new Rover(new Pose(2.5)));
    System.out.println(mission.tick());
    mission.halt();
  }
}
