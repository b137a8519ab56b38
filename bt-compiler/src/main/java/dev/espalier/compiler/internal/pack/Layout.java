package dev.espalier.compiler.internal.pack;

import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** Where each slot lies in the words: in the order of the owners, so a subtree is a run of bits. */
final class Layout {
  /** A slot's word, and its lowest bit there. */
  record Place(Slot slot, int word, int shift) {
    int mask() {
      return slot.at(0).mask() << shift;
    }
  }

  private final Map<Slot, Place> places = new HashMap<>();
  private final NavigableMap<Integer, List<Place>> byOwner = new TreeMap<>();
  private final List<List<Place>> words = new ArrayList<>();

  Layout(List<Slot> slots) {
    Map<Integer, Integer> widths = new HashMap<>();
    slots.forEach(slot -> widths.merge(slot.owner(), slot.width(), Integer::sum));
    places.put(Inherited.HALT_REQUESTED, new Place(Inherited.HALT_REQUESTED, 0, Slot.MAX_WIDTH));
    words.add(new ArrayList<>());
    int free = Slot.MAX_WIDTH;
    for (Slot slot : slots) {
      // The slots of one owner are tested and set together, so they share a word if they can.
      int together = byOwner.containsKey(slot.owner()) ? 0 : widths.getOrDefault(slot.owner(), 0);
      if (slot.width() > free || (together > free && together <= Slot.MAX_WIDTH)) {
        words.add(new ArrayList<>());
        free = Slot.MAX_WIDTH;
      }
      Place place = new Place(slot, words.size() - 1, Slot.MAX_WIDTH - free);
      free -= slot.width();
      places.put(slot, place);
      words.get(place.word()).add(place);
      byOwner.computeIfAbsent(slot.owner(), owner -> new ArrayList<>()).add(place);
    }
  }

  int words() {
    return words.size();
  }

  Place of(Slot slot) {
    return Objects.requireNonNull(places.get(slot));
  }

  List<Place> in(int word) {
    return words.get(word);
  }

  /** The slots of one lifetime whose owners are in a range, word by word. */
  Map<Integer, List<Place>> between(int firstOwner, int lastOwner, Lifetime lifetime) {
    Map<Integer, List<Place>> found = new TreeMap<>();
    for (List<Place> owned : byOwner.subMap(firstOwner, true, lastOwner, true).values()) {
      for (Place place : owned) {
        if (place.slot().lifetime() == lifetime) {
          found.computeIfAbsent(place.word(), word -> new ArrayList<>()).add(place);
        }
      }
    }
    return found;
  }

  /** Whether these are all that a word holds. The first also holds the request for a halt. */
  boolean fill(int word, List<Place> places) {
    return word > 0 && places.size() == in(word).size();
  }
}
