package dev.espalier.compiler.internal.ir;

import dev.espalier.compiler.internal.model.Symbol;
import java.util.List;

/** A few bits of state, zero at first. As a symbol it reads as their number. */
public record Slot(String name, int owner, String role, int width, Lifetime lifetime)
    implements Piece {
  /** No slot of a node has the sign bit, so each reads as a number that is not negative. */
  public static final int MAX_WIDTH = 31;

  @Override
  public String typeText() {
    return width == 1 ? "1 bit" : width + " bits";
  }

  /** All bits of the slot, at a value. */
  public Bits at(int value) {
    return new Bits(this, name, (int) ((1L << width) - 1), value);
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
