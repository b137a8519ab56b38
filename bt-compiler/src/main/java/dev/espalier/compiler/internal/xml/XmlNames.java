package dev.espalier.compiler.internal.xml;

import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Relates the names in XML to those in Java. */
public final class XmlNames {
  private static final int MAX_LENGTH = 100;

  private XmlNames() {}

  /** What is left of a name without case, underscores and punctuation. Names bind by this. */
  public static String plain(String name) {
    return name.replaceAll("[^\\p{L}\\p{Nd}]", "").toLowerCase(Locale.ROOT);
  }

  /** A name in lower camel case that begins with a letter. It may be a keyword. */
  public static String camel(String name) {
    StringBuilder camel = new StringBuilder();
    String cut = name.substring(0, Math.min(name.length(), MAX_LENGTH));
    for (String word :
        cut.split("[^\\p{L}\\p{Nd}]+|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})|(?<=\\p{Ll})(?=\\p{Lu})", -1)) {
      String lower = word.toLowerCase(Locale.ROOT);
      camel.append(camel.isEmpty() ? lower : capitalized(lower));
    }
    return camel.isEmpty() || !Character.isLetter(camel.codePointAt(0))
        ? "n" + camel
        : camel.toString();
  }

  public static String capitalized(String word) {
    return word.isEmpty() ? word : Character.toUpperCase(word.charAt(0)) + word.substring(1);
  }

  /** The wanted name, numbered if that is among the taken ones. The result is added to them. */
  public static String unique(String wanted, Map<String, Integer> taken) {
    int count = taken.merge(wanted, 1, Integer::sum);
    return count == 1 ? wanted : unique(wanted + count, taken);
  }

  /** The names in a text, which white space keeps apart. */
  public static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+", -1));
  }

  /** Whether an attribute of this name is a port. The others are reserved. */
  public static boolean isPort(String attribute) {
    return !attribute.startsWith("_") && !attribute.equals("name") && !attribute.equals("ID");
  }
}
