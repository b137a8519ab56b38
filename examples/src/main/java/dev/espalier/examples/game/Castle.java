package dev.espalier.examples.game;

import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;
import java.util.ArrayList;
import java.util.List;

/** A wall with a guard every 20 metres. All their trees share the game's clock. */
public final class Castle {
  static final double FRAME_SECONDS = 0.05;

  private final ManualClock clock = new ManualClock();
  private final List<Behavior> duties = new ArrayList<>();
  final List<Guard> guards = new ArrayList<>();

  /** Where the intruder is, in metres along the wall. */
  double intruder = -1000;

  int blows;

  Castle(int guardCount, long seed) {
    for (int i = 0; i < guardCount; i++) {
      Guard guard = new Guard(this, 20.0 * i);
      guards.add(guard);
      duties.add(new GuardDuty(guard, clock, seed + i));
    }
  }

  /** Plays this much game time, as fast as it can. */
  void play(double seconds) {
    for (long frame = Math.round(seconds / FRAME_SECONDS); frame > 0; frame--) {
      duties.forEach(Behavior::tick);
      clock.advanceSeconds(FRAME_SECONDS);
    }
  }

  public static void main(String[] args) {
    Castle castle = new Castle(100_000, 1);
    castle.intruder = 1005;
    castle.play(10);
    System.out.println(castle.guards.size() + " guards struck " + castle.blows + " blows");
  }
}
