package dev.espalier.benchmarks.rover;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;
import java.util.Random;

/** The recorded stream of world states that every contender sees. A state is a set of bits. */
final class Worlds {
  static final int HARDWARE_SAFE = 1;
  static final int E_STOP_INACTIVE = 1 << 1;
  static final int EMERGENCY = 1 << 2;
  static final int BATTERY_LOW = 1 << 3;
  static final int LOCALIZED = 1 << 4;
  static final int PATH_VALID = 1 << 5;
  static final int DONE = 1 << 6;
  static final int ALL_IS_WELL = HARDWARE_SAFE | E_STOP_INACTIVE | LOCALIZED | PATH_VALID;

  /** A power of two. */
  static final int LENGTH = 4096;

  /** For trees that read a clock. A float holds its tick exactly. */
  static final int TICKS_PER_SECOND = 64;

  private static final int[] TROUBLES = {
    HARDWARE_SAFE, E_STOP_INACTIVE, EMERGENCY, BATTERY_LOW, BATTERY_LOW, LOCALIZED, PATH_VALID
  };

  private Worlds() {}

  /**
   * The world is drawn anew on one tick in 32, and 9 draws in 16 are "all is well"; the others have
   * one trouble each. Actions are done on one tick in 64.
   */
  static int[] stream() {
    Random random = new Random(1);
    int[] stream = new int[LENGTH];
    int world = ALL_IS_WELL;
    for (int tick = 0; tick < LENGTH; tick++) {
      if (random.nextInt(32) == 0) {
        int draw = random.nextInt(16);
        world = draw < TROUBLES.length ? ALL_IS_WELL ^ TROUBLES[draw] : ALL_IS_WELL;
      }
      stream[tick] = random.nextInt(64) == 0 ? world | DONE : world;
    }
    return stream;
  }

  /** Ticks a tree through the stream. Each fork runs one contender, so the call has one target. */
  static int play(int[] stream, Rover rover, Behavior tree) {
    for (int world : stream) {
      rover.world = world;
      tree.tick();
    }
    return rover.work;
  }

  static int play(int[] stream, Rover rover, Behavior tree, ManualClock clock) {
    for (int world : stream) {
      rover.world = world;
      clock.advanceNanos(1_000_000_000 / TICKS_PER_SECOND);
      tree.tick();
    }
    return rover.work;
  }
}
