package dev.espalier.compiler.internal.ir;

import java.util.List;
import java.util.Set;

/**
 * A program whose state is still that of its schema.
 *
 * @param unused the slots that are written, but on which nothing depends. They are not in the
 *     schema.
 * @param handles the numbers of the occurrences that {@code tickChild} reaches, in its order
 */
public record Lowered(Program program, Schema schema, Set<Slot> unused, List<Integer> handles) {}
