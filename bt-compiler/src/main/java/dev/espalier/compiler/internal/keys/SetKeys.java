package dev.espalier.compiler.internal.keys;

import java.util.BitSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The keys that are surely set at one point of a tree.
 *
 * @param keys by their numbers; it is never changed
 * @param path a way to this point on which the key that is being explained is unset, if one is
 */
record SetKeys(BitSet keys, @Nullable Step path) {
  /** The last step of a path. */
  record Step(@Nullable Step before, String text, int length) {}

  SetKeys with(int key, boolean isSet) {
    if (keys.get(key) == isSet) {
      return this;
    }
    BitSet changed = (BitSet) keys.clone();
    changed.set(key, isSet);
    return new SetKeys(changed, path);
  }

  SetKeys then(String step) {
    return new SetKeys(keys, new Step(path, step, length() + 1));
  }

  /** Where either of two ways leads. There are paths only when key 0 is the one explained. */
  SetKeys or(SetKeys other) {
    boolean isMine = keys.get(0) == other.keys.get(0) ? length() <= other.length() : !keys.get(0);
    return new SetKeys(combined(other, BitSet::and), isMine ? path : other.path);
  }

  /** After both ways have been gone side by side. */
  SetKeys and(SetKeys other) {
    return new SetKeys(combined(other, BitSet::or), other.path);
  }

  private BitSet combined(SetKeys other, BiConsumer<BitSet, BitSet> operation) {
    if (keys.equals(other.keys)) {
      return keys;
    }
    BitSet both = (BitSet) keys.clone();
    operation.accept(both, other.keys);
    return both;
  }

  private int length() {
    return path == null ? 0 : path.length;
  }
}
