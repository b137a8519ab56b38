package dev.espalier.examples.competition;

import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.OnEnd;
import dev.espalier.runtime.Status;

/** Rollers that pull a game piece in and push it out. */
final class Intake {
  final Motor motor = new Motor(10);
  boolean hasPiece;

  @Action
  Status grab() {
    motor.power = 1;
    return hasPiece ? SUCCESS : RUNNING;
  }

  @Action
  Status release() {
    motor.power = -1;
    return hasPiece ? RUNNING : SUCCESS;
  }

  @OnEnd({"grab", "release"})
  void stop() {
    motor.power = 0;
  }
}
