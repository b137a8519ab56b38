package dev.espalier.compiler.internal.xml;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Translates between the types in a TreeNodesModel and Java's. */
public final class CppTypes {
  private static final Pattern VECTOR =
      Pattern.compile("(?:vector|deque)<([^<>,]*+(?:<[^,>]*+[^>]*+>)?+).*");

  private CppTypes() {}

  /** C++'s name for a Java type, which is given by its simple name. */
  public static String forJava(String java) {
    if (java.endsWith("[]")) {
      return "std::vector<" + forJava(java.substring(0, java.length() - 2)) + ">";
    }
    return switch (java) {
      case "boolean" -> "bool";
      case "long" -> "int64_t";
      case "byte" -> "int8_t";
      case "String" -> "std::string";
      default -> java;
    };
  }

  /**
   * A primitive, String or an array of those; else the simple name of a class that Java lacks;
   * nothing for any type.
   */
  public static Optional<String> toJava(String cpp) {
    String type = cpp.replaceAll("\\bconst\\b|[&*]", "").replaceAll("\\w*+::", "").strip();
    Matcher vector = VECTOR.matcher(type);
    if (vector.matches()) {
      String item = toJava(vector.group(1)).orElse("Any");
      return Optional.of(isPlain(item) ? item + "[]" : item + "List");
    } else if (type.matches("(shared_ptr|unique_ptr|optional)<.*>")) {
      return toJava(type.substring(type.indexOf('<') + 1, type.length() - 1));
    }
    String head = type.replaceAll("<.*", "").strip();
    String java =
        switch (head) {
          case "", "Any", "AnyTypeAllowed", "any", "void" -> "";
          case "bool", "boolean" -> "boolean";
          case "float", "double", "long double" -> "double";
          case "string", "basic_string", "String", "str" -> "String";
          default -> {
            if (head.matches("u?int64(_t)?|size_t|(unsigned )?long.*")) {
              yield "long";
            }
            yield head.matches(
                    "u?int(8|16|32)?(_t)?|unsigned|(unsigned |signed )?(int|short|char)( int)?")
                ? "int"
                : XmlNames.capitalized(XmlNames.camel(head));
          }
        };
    return Optional.of(java).filter(name -> !name.isEmpty());
  }

  /** Whether literals of this Java type need no converter. */
  public static boolean isPlain(String java) {
    return java.matches("boolean|int|long|double|String");
  }
}
