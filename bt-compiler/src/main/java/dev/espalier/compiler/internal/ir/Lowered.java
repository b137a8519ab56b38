package dev.espalier.compiler.internal.ir;

import java.util.List;
import java.util.Map;

/**
 * A program whose state is still that of its schema.
 *
 * @param cleanUps what a halt owes to a flag that is set; the flag is cleared first
 * @param handles the numbers of the occurrences that {@code tickChild} reaches, in its order
 */
public record Lowered(
    Program program, Schema schema, Map<Slot, Stmt> cleanUps, List<Integer> handles) {}
