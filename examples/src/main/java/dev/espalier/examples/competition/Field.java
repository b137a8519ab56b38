package dev.espalier.examples.competition;

/** The playing field, which moves the robot and its game pieces. */
final class Field {
  private final Robot robot;
  private double rollingSeconds;

  /** How long the rollers have to turn, over all attempts, to catch a piece. */
  double secondsToCatch = 0.5;

  int scored;

  Field(Robot robot) {
    this.robot = robot;
  }

  void step(double seconds) {
    robot.drivetrain.motor.step(seconds);
    robot.arm.motor.step(seconds);
    Intake intake = robot.intake;
    if (intake.motor.power > 0 && isAt(Robot.PIECES, Arm.DOWN)) {
      rollingSeconds += seconds;
      intake.hasPiece = rollingSeconds >= secondsToCatch;
    } else if (intake.motor.power < 0 && intake.hasPiece) {
      intake.hasPiece = false;
      rollingSeconds = 0;
      if (isAt(Robot.GOAL, Arm.UP)) {
        scored++;
      }
    }
  }

  boolean isAt(double metres, double armDegrees) {
    return Math.abs(robot.drivetrain.motor.position - metres) < 0.05
        && Math.abs(robot.arm.motor.position - armDegrees) < 2;
  }
}
