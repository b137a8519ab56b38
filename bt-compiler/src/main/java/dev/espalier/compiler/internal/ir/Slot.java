package dev.espalier.compiler.internal.ir;

import com.palantir.javapoet.TypeName;

/**
 * A flag or a small number, which is false or zero at first.
 *
 * @param max its highest value
 */
public record Slot(String name, int owner, String role, int max, boolean isFlag, Lifetime lifetime)
    implements Piece {
  public int width() {
    return Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(max));
  }

  @Override
  public String typeText() {
    return width() == 1 ? "1 bit" : width() + " bits";
  }

  /** The narrowest that holds it. */
  public TypeName type() {
    if (isFlag) {
      return TypeName.BOOLEAN;
    }
    return max <= Byte.MAX_VALUE
        ? TypeName.BYTE
        : max <= Short.MAX_VALUE ? TypeName.SHORT : TypeName.INT;
  }
}
