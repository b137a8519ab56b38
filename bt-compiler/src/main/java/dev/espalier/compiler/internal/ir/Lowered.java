package dev.espalier.compiler.internal.ir;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A program whose state is still slots.
 *
 * @param slots in the order of their owners
 * @param cleanUps what a halt owes to a flag that is set; the flag is cleared first
 */
public record Lowered(
    Program program, List<Slot> slots, Map<Slot, Stmt> cleanUps, Map<Field, Integer> fieldOwners) {
  /** The number of the occurrence that a field belongs to. */
  public int ownerOf(Field field) {
    return Objects.requireNonNull(fieldOwners.get(field));
  }
}
