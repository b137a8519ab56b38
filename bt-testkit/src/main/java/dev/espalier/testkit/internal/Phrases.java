package dev.espalier.testkit.internal;

import dev.espalier.compiler.NodeInfo;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Phrases that several messages share. */
public final class Phrases {
  private Phrases() {}

  public static String list(List<String> names, int most) {
    if (names.isEmpty()) {
      return "nothing";
    }
    return names.stream().limit(most).collect(Collectors.joining(", "))
        + (names.size() > most ? " and " + (names.size() - most) + " more" : "");
  }

  public static String list(List<String> names) {
    return list(names, 100);
  }

  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  /** To three digits, in ASCII, since build logs garble the micro sign. */
  public static String time(long nanos) {
    int scale = Math.min(9, (String.valueOf(nanos).length() - 1) / 3 * 3);
    return BigDecimal.valueOf(nanos, scale)
            .round(new MathContext(3))
            .stripTrailingZeros()
            .toPlainString()
        + List.of(" ns", " us", " ms", " s").get(scale / 3);
  }

  /** A node with its kind, unless it is a leaf. */
  public static String node(NodeInfo at, NameIndex<NodeInfo> names) {
    return at.kind().isTest() || (at.callsLeaf() && at.subtree().size() == 1)
        ? names.nameOf(at)
        : at.description();
  }

  public static String placed(NodeInfo at, NameIndex<NodeInfo> names) {
    return node(at, names) + " (" + at.origin() + ")";
  }
}
