package field;

import dev.espalier.annotations.Condition;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Status;

public class Rover {
  final Wheels wheels = new Wheels();

  @Condition
  Status isClear() {
    return Checks.of(true);
  }

  void beep(int pitch) {
    wheels.log.add("beep " + pitch);
  }

  public static void main(String[] args) {
    Rover rover = new Rover();
    Behavior mission = new RoverMission(rover);
    rover.wheels.log.add(mission.tick().name());
    mission.halt();
    System.out.println("trace: " + String.join(", ", rover.wheels.log) + ".");
  }
}
