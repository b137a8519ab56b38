package dev.espalier.examples.competition;

/** A simulated motor with an encoder. */
final class Motor {
  private final double unitsPerSecond;
  double power;
  double position;

  Motor(double unitsPerSecond) {
    this.unitsPerSecond = unitsPerSecond;
  }

  /** Sets the power that leads to the target, and tells whether the motor is there. */
  boolean seek(double target) {
    double secondsAway = (target - position) / unitsPerSecond;
    power = Math.max(-1, Math.min(1, secondsAway * 10));
    return Math.abs(secondsAway) < 0.01;
  }

  void step(double seconds) {
    position += power * unitsPerSecond * seconds;
  }
}
