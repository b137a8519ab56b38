package dev.espalier.examples.competition;

import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.Ticker;
import java.util.List;
import org.junit.jupiter.api.Test;

class RobotTest {
  private final Robot robot = new Robot();
  private final Field field = new Field(robot);
  private final ManualClock clock = new ManualClock();
  private final Behavior autonomous = new RobotAutonomous(robot, clock);

  private void pass(long nanos) {
    clock.advanceNanos(nanos);
    field.step(nanos / 1e9);
  }

  private void playUntil(double seconds) {
    while (clock.nanoTime() < seconds * 1e9) {
      assertEquals(RUNNING, autonomous.tick());
      pass(20_000_000);
    }
  }

  private Status playToTheEnd() {
    return new Ticker(
            autonomous,
            20,
            MILLISECONDS,
            clock,
            nanos -> {
              pass(nanos);
              assertTrue(clock.nanoTime() <= SECONDS.toNanos(30), "the period is over");
            })
        .run();
  }

  private List<Double> powers() {
    return List.of(robot.drivetrain.motor.power, robot.arm.motor.power, robot.intake.motor.power);
  }

  private void assertParked() {
    assertTrue(field.isAt(Robot.PARKING, Arm.DOWN));
    assertEquals(List.of(0.0, 0.0, 0.0), powers());
  }

  @Test
  void itRaisesTheArmWhileItDrives() {
    playUntil(1);

    assertEquals(List.of(1.0, 1.0, 0.0), powers());
  }

  @Test
  void itScoresFor25SecondsAndThenParksWithEveryMotorOff() {
    assertEquals(SUCCESS, playToTheEnd());
    assertTrue(clock.nanoTime() > SECONDS.toNanos(25));
    assertEquals(4, field.scored);
    assertParked();
  }

  @Test
  void at25SecondsItBreaksOffAPickUp() {
    playUntil(20);
    while (robot.intake.motor.power <= 0) {
      playUntil(clock.nanoTime() / 1e9 + 0.01);
    }
    // The clock jumps, and the pick-up is still under way.
    clock.advanceNanos(SECONDS.toNanos(25) - clock.nanoTime());
    autonomous.tick();

    assertEquals(1.0, robot.drivetrain.motor.power);
    assertEquals(0.0, robot.intake.motor.power);
  }

  @Test
  void aThirdAttemptCanCatchThePiece() {
    field.secondsToCatch = 2.5;
    playUntil(7);

    assertEquals(1, field.scored);
  }

  @Test
  void afterThreeFailedAttemptsItParksEarly() {
    field.secondsToCatch = 3.5;

    assertEquals(SUCCESS, playToTheEnd());
    assertTrue(clock.nanoTime() < SECONDS.toNanos(6));
    assertEquals(0, field.scored);
    assertParked();
  }

  @Test
  void disablingTheRobotSwitchesEveryMotorOff() {
    playUntil(1);
    autonomous.halt();

    assertEquals(List.of(0.0, 0.0, 0.0), powers());
  }
}
