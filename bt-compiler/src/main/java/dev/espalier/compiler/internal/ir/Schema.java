package dev.espalier.compiler.internal.ir;

import dev.espalier.compiler.internal.model.Occurrence;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * All the state of a tree's nodes.
 *
 * @param nodes the owners, by their numbers
 * @param slots in the order of their owners
 */
public record Schema(
    List<Occurrence> nodes, List<Slot> slots, List<Field> fields, List<Timer> timers) {
  /** In the order of their owners. */
  public List<Piece> pieces() {
    return Stream.<Piece>concat(slots.stream(), fields.stream())
        .sorted(Comparator.comparingInt(Piece::owner))
        .toList();
  }

  /** Names a piece by the tree's structure alone, as in {@code /0/2/cursor}. */
  public String path(Piece piece) {
    return nodes.get(piece.owner()).path() + "/" + piece.role();
  }
}
