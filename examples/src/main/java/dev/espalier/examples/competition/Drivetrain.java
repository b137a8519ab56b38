package dev.espalier.examples.competition;

import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.OnEnd;
import dev.espalier.runtime.Status;

/** Drives along the field, at up to a metre per second. */
final class Drivetrain {
  final Motor motor = new Motor(1);

  @Action
  Status driveTo(double metres) {
    return motor.seek(metres) ? SUCCESS : RUNNING;
  }

  @OnEnd("driveTo")
  void stop() {
    motor.power = 0;
  }
}
