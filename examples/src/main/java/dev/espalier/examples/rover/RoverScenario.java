package dev.espalier.examples.rover;

import dev.espalier.runtime.Behavior;
import java.util.function.Consumer;

/** Puts the rover through a bad day, one tick for each event, and tells what it does. */
public final class RoverScenario {
  private final RoverWorld world = new RoverWorld();
  private final Consumer<String> out;
  private final Behavior mission;

  RoverScenario(Consumer<String> out) {
    this.out = out;
    mission = new RoverMission(new Rover(world, line -> out.accept("  " + line)));
  }

  public static void main(String[] args) {
    new RoverScenario(System.out::println).play();
  }

  void play() {
    tick("The mission begins");
    tick("All is well");
    world.localized = false;
    tick("Localization is lost");
    world.localized = true;
    tick("Localization comes back");
    world.batteryPercent = 15;
    tick("The battery runs low");
    world.emergency = true;
    tick("An emergency is detected");
    world.emergency = false;
    tick("The emergency is over");
    world.eStopPressed = true;
    tick("The e-stop is pressed");
  }

  private void tick(String event) {
    out.accept(event);
    out.accept("  result " + mission.tick());
    world.step();
  }
}
