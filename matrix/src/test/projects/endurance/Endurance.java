package dev.espalier.examples.rover;

import dev.espalier.runtime.Behavior;
import java.util.function.Consumer;

/** Plays the rover's scenario, then a long run of random events, and prints a digest of that. */
public final class Endurance implements Consumer<String> {
  private static final boolean LITTER = Boolean.getBoolean("litter");
  static Object litter;

  private long events;
  private long digest;

  @Override
  public void accept(String event) {
    events++;
    digest = digest * 31 + event.hashCode();
  }

  public static void main(String[] args) {
    RoverScenario.main(new String[0]);
    new Endurance().run(Integer.parseInt(args[0]));
  }

  private void run(int ticks) {
    RoverWorld world = new RoverWorld();
    Behavior mission = new RoverMission(new Rover(world, this));
    long random = 1;
    int tick = 0;
    for (; tick < ticks; tick++) {
      if (tick % 16 == 0) {
        random = random * 6364136223846793005L + 1442695040888963407L;
        int event = (int) (random >>> 60);
        world.hardwareFault = event == 0;
        world.eStopPressed = event == 1;
        world.emergency = event == 2;
        world.pathBlocked = event == 3;
        world.localized = event != 4;
        if (event == 5) {
          mission.halt();
        }
      }
      int result = mission.tick().ordinal();
      digest = digest * 31 + result;
      world.step();
      if (LITTER && tick % 1000 == 0) {
        litter = new Object();
      }
    }
    System.out.println(tick + " ticks, " + events + " events, digest " + digest);
  }
}
