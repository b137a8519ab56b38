package dev.espalier.examples.rover;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;
import java.util.function.Consumer;

/** Puts the rover through a bad day, one tick for each event, and tells what it does. */
public final class RoverScenario {
  private final RoverWorld world = new RoverWorld();
  private final Consumer<String> out;
  final Rover rover;

  RoverScenario(Consumer<String> out) {
    this.out = out;
    rover = new Rover(world, line -> out.accept("  " + line));
  }

  public static void main(String[] args) {
    new RoverScenario(System.out::println).play();
  }

  void play() {
    play(new RoverMission(rover), new ManualClock());
  }

  /** A tenth of a second passes on the clock after each tick. */
  void play(Behavior mission, ManualClock clock) {
    Consumer<String> tick =
        event -> {
          out.accept(event);
          out.accept("  result " + mission.tick());
          world.step();
          clock.advanceMillis(100);
        };
    tick.accept("The mission begins");
    tick.accept("All is well");
    world.localized = false;
    tick.accept("Localization is lost");
    world.localized = true;
    tick.accept("Localization comes back");
    world.batteryPercent = 15;
    tick.accept("The battery runs low");
    world.emergency = true;
    tick.accept("An emergency is detected");
    world.emergency = false;
    tick.accept("The emergency is over");
    world.eStopPressed = true;
    tick.accept("The e-stop is pressed");
  }
}
