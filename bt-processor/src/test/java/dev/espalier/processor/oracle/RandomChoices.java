package dev.espalier.processor.oracle;

import dev.espalier.runtime.support.Dice;
import java.util.List;

/** Makes the interpreter's random choices, so that a search can make them instead. */
public interface RandomChoices {
  /** As {@link Dice#chance}. */
  boolean chance(double probability);

  /** The position of one of these weights. */
  int pick(List<Integer> weights);

  /** As {@link Dice#draw}. */
  void draw(int[] deck, int position);

  /** The choices of a generated tree with this seed. */
  static RandomChoices seeded(long seed) {
    Dice dice = new Dice(seed);
    return new RandomChoices() {
      @Override
      public boolean chance(double probability) {
        return dice.chance(probability);
      }

      @Override
      public int pick(List<Integer> weights) {
        double left = dice.roll() * weights.stream().mapToInt(weight -> weight).sum();
        int place = 0;
        while (left >= weights.get(place)) {
          left -= weights.get(place++);
        }
        return place;
      }

      @Override
      public void draw(int[] deck, int position) {
        dice.draw(deck, position);
      }
    };
  }
}
