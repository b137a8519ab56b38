package dev.espalier.compiler.internal.finding;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Finds the name that a user probably meant. */
public final class Spelling {
  /** Longer names are nobody's typing error, and comparing them costs their length squared. */
  private static final int MAX_LENGTH = 200;

  private Spelling() {}

  /** Of names that are equally near, it is the first in the alphabet. */
  public static Optional<String> nearest(String written, Collection<String> known) {
    int tolerance = Math.min(Math.max(2, written.length() / 3), written.length() - 1);
    TreeMap<Integer, String> byDistance = new TreeMap<>();
    for (String name : new TreeSet<>(known)) {
      if (name.length() <= MAX_LENGTH
          && !name.equals(written)
          && Math.abs(name.length() - written.length()) <= tolerance) {
        byDistance.putIfAbsent(
            distance(written.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT)), name);
      }
    }
    return byDistance.headMap(tolerance, true).values().stream().findFirst();
  }

  private static int distance(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= to.length(); j++) {
        int replace = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, 1 + Math.min(row[j], row[j - 1]));
      }
    }
    return row[to.length()];
  }
}
