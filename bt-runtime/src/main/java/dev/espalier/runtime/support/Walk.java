package dev.espalier.runtime.support;

import dev.espalier.runtime.TickException;
import java.util.List;
import java.util.Objects;

/**
 * Keeps the place of a forEach in a list that may change. A place lies between two items: the last
 * that is done, and the first that is not. If items are removed, either of them marks it; failing
 * both, their neighbours do.
 */
public final class Walk {
  private static final Object NONE = new Object();

  /** How many items are remembered on each side of the one that is due. */
  private static final int REACH = 2;

  /** A power of two that holds them all. */
  private static final int RING = 8;

  private final String node;

  // What the list looked like when it was last seen.
  private @Nullable List<?> list;
  private int size;
  private int place;

  /** The items around the place, each at its index modulo the length, so that a step stores one. */
  private final Object[] seen = new Object[RING];

  /** The name is for messages. */
  public Walk(String node) {
    this.node = node;
  }

  /**
   * Finds the item that is due.
   *
   * @param index 0 at the start; later what this last gave, plus 1 once that item is done
   */
  @SuppressWarnings("ReferenceEquality") // Items that are only equal take the longer way.
  public int seek(List<?> items, int index) {
    if (index == 0
        || !isSameList(items)
        || items.size() != size
        || at(items, index) != seen(index)) {
      return search(items, index);
    }
    if (index != place) {
      place = index;
      remember(items, index + REACH);
    }
    return index;
  }

  /** The same just after an item is done, when it only matters whether another follows. */
  public int seekEnd(List<?> items, int index) {
    return index < size && items.size() == size ? index : seek(items, index);
  }

  private int search(List<?> items, int index) {
    int count = items.size();
    place =
        index == 0
            ? 0
            : count < size
                ? inShorter(items, index)
                : inOther(items, index, seen(index - 1), seen(index), seen(index + 1));
    list = items;
    size = count;
    for (int i = place - REACH; i <= place + REACH; i++) {
      remember(items, i);
    }
    return place;
  }

  @SuppressWarnings("ReferenceEquality") // The collector makes a store dearer than this test.
  private void remember(List<?> items, int index) {
    Object item = at(items, index);
    if (item != seen(index)) {
      seen[index & (RING - 1)] = item;
    }
  }

  private @Nullable Object seen(int index) {
    return seen[index & (RING - 1)];
  }

  /** Whether no item is due. */
  public boolean isOver() {
    return place >= size;
  }

  /** The item that is due. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The caller gave the list.
  public <T> @Nullable T item() {
    return (T) seen(place);
  }

  private int inShorter(List<?> items, int index) {
    int count = items.size();
    Object done = seen(index - 1);
    Object due = seen(index);
    Object next = seen(index + 1);
    int highest = Math.min(index, count);
    int found = between(items, done, due, Math.max(0, index - (size - count)), highest);
    // Items that were added hide how many were removed.
    if (found < 0) {
      found = between(items, done, due, 0, highest);
    }
    if (found < 0) {
      found = between(items, seen(index - 2), next, 0, highest);
    }
    if (found < 0 && index > 1 && count > 0) {
      throw lost(count);
    }
    return inOther(items, Math.max(0, found), done, due, next);
  }

  /** The one place in a range that follows an item or precedes another; -1 if there is none. */
  private int between(
      List<?> items, @Nullable Object before, @Nullable Object after, int lowest, int highest) {
    int found = -1;
    for (int candidate = lowest; candidate <= highest; candidate++) {
      if (holds(items, candidate - 1, before) || holds(items, candidate, after)) {
        if (found >= 0) {
          throw lost(items.size());
        }
        found = candidate;
      }
    }
    return found;
  }

  /** Follows the items to come, if they have moved up. Any other change goes by index. */
  private int inOther(
      List<?> items,
      int index,
      @Nullable Object done,
      @Nullable Object due,
      @Nullable Object next) {
    if (holds(items, index, due)) {
      return index;
    }
    boolean isSame = isSameList(items);
    if (due == NONE) {
      return isSame && items.size() > size && !items.contains(done) ? index - 1 : index;
    }
    // With its neighbour in place, an equal item further up is another, unless that is the
    // neighbour.
    int lowest = holds(items, index - 1, done) ? index - 1 : 0;
    for (int candidate = index - 1; candidate >= lowest; candidate--) {
      // In a list that is made anew, one equal item may be chance.
      if (holds(items, candidate, due)
          && (isSame || next == NONE || holds(items, candidate + 1, next))) {
        return candidate;
      }
    }
    for (int candidate = index - 1; isSame && candidate >= lowest; candidate--) {
      if (holds(items, candidate, next) && !items.contains(due)) {
        return candidate;
      }
    }
    return index;
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean isSameList(List<?> items) {
    return items == list;
  }

  private static boolean holds(List<?> items, int index, @Nullable Object item) {
    return item != NONE && Objects.equals(item, at(items, index));
  }

  private static @Nullable Object at(List<?> items, int index) {
    return index >= 0 && index < items.size() ? items.get(index) : NONE;
  }

  private TickException lost(int count) {
    return new TickException(
        "The list of \""
            + node
            + "\" shrank from "
            + size
            + " to "
            + count
            + " items, and it cannot tell which of those are done. Remove items after the loop, or walk a copy");
  }
}
