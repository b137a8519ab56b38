package dev.espalier.examples.competition;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.espalier.annotations.BehaviorTree;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;

/** A competition robot, whose leaves and hooks live in its subsystems. */
final class Robot {
  static final double PIECES = 0;
  static final double PARKING = 2;
  static final double GOAL = 3;

  final Drivetrain drivetrain = new Drivetrain();
  final Arm arm = new Arm();
  final Intake intake = new Intake();

  /** Scores until 25 seconds are up or a pick-up fails for good, then parks. */
  @BehaviorTree
  static Node<Robot> autonomous(TreeBuilder<Robot> bt) {
    return bt.sequence("autonomous")
        .child(bt.forceSuccess().timeout(25, SECONDS).repeatForever().child(scoreOnePiece(bt)))
        .child(travel(bt, PARKING, Arm.DOWN));
  }

  static Node<Robot> scoreOnePiece(TreeBuilder<Robot> bt) {
    return bt.sequence("score")
        .child(travel(bt, PIECES, Arm.DOWN))
        .child(bt.retry(3).timeout(1, SECONDS).action(r -> r.intake.grab()))
        .child(travel(bt, GOAL, Arm.UP))
        .action(r -> r.intake.release());
  }

  static Node<Robot> travel(TreeBuilder<Robot> bt, double metres, double armDegrees) {
    return bt.parallel("travel")
        .action(r -> r.drivetrain.driveTo(metres))
        .action(r -> r.arm.moveTo(armDegrees));
  }
}
