package dev.espalier.examples.competition;

import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.OnEnd;
import dev.espalier.runtime.Status;

/** Lifts a game piece to the goal. */
final class Arm {
  static final double DOWN = 0;
  static final double UP = 90;

  final Motor motor = new Motor(60);

  @Action
  Status moveTo(double degrees) {
    return motor.seek(degrees) ? SUCCESS : RUNNING;
  }

  @OnEnd("moveTo")
  void stop() {
    motor.power = 0;
  }
}
