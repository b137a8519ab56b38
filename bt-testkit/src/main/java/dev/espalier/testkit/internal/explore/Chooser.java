package dev.espalier.testkit.internal.explore;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Makes the choices of a run. */
public interface Chooser {
  /** Picks one of so many options. The subject is the same object for the same question. */
  int pick(Object subject, int options);

  /** Makes these choices, by their positions, and takes the first option everywhere else. */
  static Chooser repeating(Map<Integer, Integer> picks) {
    int[] position = {0};
    return (subject, options) -> {
      int pick = picks.getOrDefault(position[0]++, 0);
      if (pick >= options) {
        throw Run.unrepeatable(null);
      }
      return pick;
    };
  }

  /** Goes through every sequence of choices, where later questions depend on earlier answers. */
  final class Enumerator implements Chooser {
    private final List<int[]> choices = new ArrayList<>();
    private int position;

    @Override
    public int pick(Object subject, int options) {
      if (position == choices.size()) {
        choices.add(new int[] {0, options});
      }
      int[] choice = choices.get(position++);
      if (choice[1] != options) {
        throw Run.unrepeatable(null);
      }
      return choice[0];
    }

    /** The present sequence's choices from a position on, without those of the first option. */
    Map<Integer, Integer> since(int first) {
      Map<Integer, Integer> picks = new HashMap<>();
      for (int choice = first; choice < position; choice++) {
        if (choices.get(choice)[0] != 0) {
          picks.put(choice - first, choices.get(choice)[0]);
        }
      }
      return Map.copyOf(picks);
    }

    int position() {
      return position;
    }

    /** Moves on to the next sequence, if there is one. */
    boolean turn() {
      position = 0;
      while (!choices.isEmpty()) {
        int[] last = choices.get(choices.size() - 1);
        if (++last[0] < last[1]) {
          return true;
        }
        choices.remove(choices.size() - 1);
      }
      return false;
    }
  }

  /**
   * Draws the choices of one run. Even odds would rarely get past a few guards or let an action run
   * for long, so each run has its own calm: how likely an answer is to be the one of last time, or
   * else the first option.
   */
  public final class Sampler implements Chooser {
    private final Random random;
    private final double calm;
    private final boolean lingers;
    private final IdentityHashMap<Object, Integer> last = new IdentityHashMap<>();

    public Sampler(Random random) {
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
