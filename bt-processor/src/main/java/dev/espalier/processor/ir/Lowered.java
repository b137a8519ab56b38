package dev.espalier.processor.ir;

import java.util.List;
import java.util.Map;

/**
 * A program whose state is still slots.
 *
 * @param slots in the order of their owners
 * @param cleanUps what a halt owes to a flag that is set; the flag is cleared first
 */
public record Lowered(Program program, List<Slot> slots, Map<Slot, Stmt> cleanUps) {}
