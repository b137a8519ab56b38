package dev.espalier.processor.oracle;

import dev.espalier.runtime.support.Dice;

/** Makes the interpreter's random choices, so that a search can make them instead. */
public interface Luck {
  /** As {@link Dice#chance}. */
  boolean chance(double probability);

  /** As {@link Dice#draw}. */
  void draw(int[] deck, int position);

  /** The choices of a generated tree with this seed. */
  static Luck seeded(long seed) {
    Dice dice = new Dice(seed);
    return new Luck() {
      @Override
      public boolean chance(double probability) {
        return dice.chance(probability);
      }

      @Override
      public void draw(int[] deck, int position) {
        dice.draw(deck, position);
      }
    };
  }
}
