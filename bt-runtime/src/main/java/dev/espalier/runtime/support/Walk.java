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

  private final String node;

  // What the list looked like when it was last seen.
  private @Nullable List<?> list;
  private int size;
  private int place;
  private @Nullable Object earlier = NONE;
  private @Nullable Object done = NONE;
  private @Nullable Object due = NONE;
  private @Nullable Object next = NONE;
  private @Nullable Object later = NONE;

  /** The name is for messages. */
  public Walk(String node) {
    this.node = node;
  }

  /**
   * Finds the item that is due.
   *
   * @param index 0 at the start; later what this last gave, plus 1 once that item is done
   */
  public int seek(List<?> items, int index) {
    if (index > place) {
      earlier = done;
      done = due;
      due = next;
      next = later;
    }
    int count = items.size();
    place = index == 0 ? 0 : count < size ? inShorter(items, index) : inOther(items, index);
    list = items;
    size = count;
    earlier = at(items, place - 2);
    done = at(items, place - 1);
    due = at(items, place);
    next = at(items, place + 1);
    later = at(items, place + 2);
    return place;
  }

  /** Whether no item is due. */
  public boolean isOver() {
    return place >= size;
  }

  /** The item that is due. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The caller gave the list.
  public <T> @Nullable T item() {
    return (T) due;
  }

  private int inShorter(List<?> items, int index) {
    int count = items.size();
    int highest = Math.min(index, count);
    int found = between(items, done, due, Math.max(0, index - (size - count)), highest);
    // Items that were added hide how many were removed.
    if (found < 0) {
      found = between(items, done, due, 0, highest);
    }
    if (found < 0) {
      found = between(items, earlier, next, 0, highest);
    }
    if (found < 0 && index > 1 && count > 0) {
      throw lost(count);
    }
    return inOther(items, Math.max(0, found));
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
  private int inOther(List<?> items, int index) {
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
