package dev.espalier.testkit;

import dev.espalier.compiler.internal.emit.ExprWriter;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Occurrence;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Phrases that several messages share. */
final class Phrases {
  private Phrases() {}

  static String list(List<String> names, int most) {
    if (names.isEmpty()) {
      return "nothing";
    }
    return names.stream().limit(most).collect(Collectors.joining(", "))
        + (names.size() > most ? " and " + (names.size() - most) + " more" : "");
  }

  static String list(List<String> names) {
    return list(names, 100);
  }

  static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  /** To three digits, in ASCII, since build logs garble the micro sign. */
  static String time(long nanos) {
    int scale = Math.min(9, (String.valueOf(nanos).length() - 1) / 3 * 3);
    return BigDecimal.valueOf(nanos, scale)
            .round(new MathContext(3))
            .stripTrailingZeros()
            .toPlainString()
        + List.of(" ns", " us", " ms", " s").get(scale / 3);
  }

  /** A node with its kind, unless it is a leaf. */
  static String node(Occurrence at, NameIndex<Occurrence> names) {
    Kind kind = at.kind();
    if (kind == Kind.CONDITION || kind == Kind.ACTION || kind == Kind.CHANCE) {
      return names.nameOf(at);
    }
    return at.node().description();
  }

  static String placed(Occurrence at, NameIndex<Occurrence> names) {
    return node(at, names) + " (" + at.node().origin() + ")";
  }

  static String quoted(String text) {
    return ExprWriter.code(Expr.literal(text)).toString();
  }
}
