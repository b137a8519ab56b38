package dev.espalier.testkit;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;

/** Makes the choices of a run. */
interface Chooser {
  /** Picks one of so many options. The subject is the same object for the same question. */
  int pick(Object subject, int options);

  /** Goes through every sequence of choices, where later questions depend on earlier answers. */
  final class Odometer implements Chooser {
    private final List<int[]> wheels = new ArrayList<>();
    private int position;

    @Override
    public int pick(Object subject, int options) {
      if (position == wheels.size()) {
        wheels.add(new int[] {0, options});
      }
      int[] wheel = wheels.get(position++);
      if (wheel[1] != options) {
        throw Exploration.unrepeatable(null);
      }
      return wheel[0];
    }

    /** Moves on to the next sequence, if there is one. */
    boolean turn() {
      position = 0;
      while (!wheels.isEmpty()) {
        int[] last = wheels.get(wheels.size() - 1);
        if (++last[0] < last[1]) {
          return true;
        }
        wheels.remove(wheels.size() - 1);
      }
      return false;
    }
  }

  /**
   * Draws the choices of one run. Even odds would rarely get past a few guards or let an action run
   * for long, so each run has its own calm: how likely an answer is to be the one of last time, or
   * else the first option.
   */
  final class Sampler implements Chooser {
    private final Random random;
    private final double calm;
    private final boolean lingers;
    private final IdentityHashMap<Object, Integer> last = new IdentityHashMap<>();

    Sampler(Random random) {
      this.random = random;
      calm = 1 - Math.pow(0.5, random.nextInt(5));
      lingers = random.nextBoolean();
    }

    @Override
    public int pick(Object subject, int options) {
      int choice =
          random.nextDouble() < calm ? last.getOrDefault(subject, 0) : random.nextInt(options);
      if (lingers) {
        last.put(subject, choice);
      }
      return choice;
    }
  }
}
