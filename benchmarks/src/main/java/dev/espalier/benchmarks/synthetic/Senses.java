package dev.espalier.benchmarks.synthetic;

import java.util.Arrays;
import java.util.Random;

/** What the generated leaves read and write. Each leaf has its own bit of a field. */
public class Senses {
  public static final int STREAM_LENGTH = 16_384;

  public int events;
  public int ready;

  /** The low half is for the actions that never fail. */
  public int done;

  public int failed;
  public int work;

  /**
   * The world is drawn anew on one tick in 32: each event holds in 3 draws of 10, and each thing is
   * ready in 9. Each action is done on one tick in 8, and one in 4 of those that can fail then
   * does.
   */
  public static Senses[] stream(long seed) {
    return stream(seed, 1.0 / 8);
  }

  /** The same, but each action is done on one tick in 64, as the rover's are. */
  public static Senses[] calmStream(long seed) {
    return stream(seed, 1.0 / 64);
  }

  /**
   * All that the leaves of a priority tree read, so that fetching a world costs less than its tick.
   */
  public static long[] packed(Senses[] stream) {
    return Arrays.stream(stream)
        .mapToLong(
            world -> (long) world.done << Integer.SIZE | Integer.toUnsignedLong(world.events))
        .toArray();
  }

  private static Senses[] stream(long seed, double done) {
    Random random = new Random(seed);
    Senses[] stream = new Senses[STREAM_LENGTH];
    for (int tick = 0; tick < stream.length; tick++) {
      Senses world = new Senses();
      boolean isNew = tick == 0 || random.nextInt(32) == 0;
      world.events = isNew ? bits(random, 0.3) : stream[tick - 1].events;
      world.ready = isNew ? bits(random, 0.9) : stream[tick - 1].ready;
      world.done = bits(random, done);
      world.failed = bits(random, 0.25);
      stream[tick] = world;
    }
    return stream;
  }

  private static int bits(Random random, double probability) {
    int bits = 0;
    for (int bit = 0; bit < Integer.SIZE; bit++) {
      bits |= random.nextDouble() < probability ? 1 << bit : 0;
    }
    return bits;
  }

  /** One of {@link #packed}. */
  public final void see(long world) {
    events = (int) world;
    done = (int) (world >> Integer.SIZE);
  }

  public final void see(Senses world) {
    events = world.events;
    ready = world.ready;
    done = world.done;
    failed = world.failed;
  }
}
