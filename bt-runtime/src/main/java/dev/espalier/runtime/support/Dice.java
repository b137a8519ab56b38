package dev.espalier.runtime.support;

import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;

/** The random choices of one tree. The same seed gives the same choices. */
public final class Dice {
  private SplittableRandom random;

  /** Starts from a seed. */
  public Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  /** Starts again, from another seed. */
  public void seed(long seed) {
    random = new SplittableRandom(seed);
  }

  /** A different seed on each call, so that a crowd of agents does not move in step. */
  public static long anySeed() {
    return ThreadLocalRandom.current().nextLong();
  }

  /** The numbers of a node's children, for {@link #draw}. */
  public static int[] deck(int size) {
    return sort(new int[size]);
  }

  /** Puts a deck into its first order, on which the draws depend. */
  public static int[] sort(int[] deck) {
    for (int i = 0; i < deck.length; i++) {
      deck[i] = i;
    }
    return deck;
  }

  /** A number from 0 up to 1. */
  public double roll() {
    return random.nextDouble();
  }

  /** True with this probability. */
  public boolean chance(double probability) {
    return roll() < probability;
  }

  /** Draws one of the numbers from {@code position} on, and swaps it to that position. */
  public int draw(int[] deck, int position) {
    int place = position + random.nextInt(deck.length - position);
    int drawn = deck[place];
    deck[place] = deck[position];
    deck[position] = drawn;
    return drawn;
  }
}
