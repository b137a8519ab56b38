package dev.espalier.compiler.internal.ir;

import dev.espalier.compiler.internal.model.Symbol;
import java.util.List;

/**
 * A few bits of state, zero at first. As a symbol it reads as their number.
 *
 * @param owner the number of the occurrence that it belongs to
 */
public record Slot(String name, int owner, int width, Lifetime lifetime) implements Symbol {
  /** No slot of a node has the sign bit, so each reads as a number that is not negative. */
  public static final int MAX_WIDTH = 31;

  /** What sets a slot back to zero. */
  public enum Lifetime {
    /** A halt of its owner. */
    ACTIVATION,
    /** A halt of the whole tree. */
    RUN,
    /** Only a reset. */
    KEPT
  }

  /** All bits of the slot, at a value. */
  public Bits at(int value) {
    return new Bits(this, name, (int) ((1L << width) - 1), value);
  }

  /** One bit of the slot, at a value. */
  public Bits bit(int position, String bitName, boolean value) {
    return new Bits(this, bitName, 1 << position, value ? 1 << position : 0);
  }

  /** The bits of a slot that a mask picks, and a value for them. */
  public record Bits(Slot slot, String name, int mask, int value) {}

  /** As a symbol, whether all the bits have their values. */
  public record Match(List<Bits> bits) implements Symbol {
    @Override
    public String name() {
      return bits.get(0).name();
    }
  }
}
