package dev.espalier.benchmarks.xml;

import dev.espalier.benchmarks.synthetic.Senses;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes the methods of a scaffold by rule. A condition reads a bit of {@link Senses}. An action
 * sets its keys and fails one time in 16; every fourth runs until a bit is set, and the others end
 * at once. A control is a reactive sequence.
 */
final class Filler {
  private static final Pattern STUB =
      Pattern.compile(
          "(boolean|Status) \\w+\\(((?:[^\"{}]|\"(?:\\\\.|[^\"\\\\])*+\")*?)\\) \\{\\s*"
              + "throw new UnsupportedOperationException\\([^;]*;");
  private static final Pattern KEY =
      Pattern.compile("\\b(?:(Int|Long|Double|Boolean)Key|Key<([^>]+)>)\\s+(\\w+)");
  private static final Pattern CHILDREN = Pattern.compile("\\b(Child|Children)\\s+(\\w+)");

  private final Map<String, String> constantsByType = new LinkedHashMap<>();
  private int methods;

  private Filler() {}

  /** The class also supplies its senses, which are private so that no key is bound to them. */
  static String fill(String scaffold) {
    Filler filler = new Filler();
    String source = STUB.matcher(scaffold).replaceAll(filler::method);
    StringBuilder members = new StringBuilder();
    Matcher constants = KEY.matcher(source);
    while (constants.find()) {
      if (source.startsWith(" = new", constants.end())) {
        members.append("static { ").append(filler.set(constants)).append(" }\n");
      }
    }
    StringBuilder values = new StringBuilder();
    filler.constantsByType.forEach(
        (type, name) ->
            values.append("private static final %s %s = %s;\n".formatted(type, name, value(type))));
    String senses = Senses.class.getName();
    return source
            .substring(0, source.lastIndexOf('}'))
            .replaceFirst(
                "public class \\w+", "$0 implements java.util.function.Supplier<" + senses + ">")
        + "private final %1$s senses = new %1$s();\npublic %1$s get() { return senses; }\n"
            .formatted(senses)
        + values
        + members
        + "}\n";
  }

  private String method(MatchResult stub) {
    int bit = 1 << methods++;
    String parameters = stub.group(2);
    StringBuilder body = new StringBuilder("this.senses.work++;");
    KEY.matcher(parameters).results().map(this::set).forEach(body::append);
    Matcher children = CHILDREN.matcher(parameters);
    if (stub.group(1).equals("boolean")) {
      body.append("return (this.senses.ready & %d) != 0;".formatted(bit));
    } else if (!children.find()) {
      if (methods % 4 == 0) {
        body.append("if ((this.senses.done & %d) == 0) return Status.RUNNING;".formatted(bit));
      }
      body.append(
          "return (this.senses.failed & %1$d) == %1$d ? Status.FAILURE : Status.SUCCESS;"
              .formatted(bit | Integer.rotateLeft(bit, 1)));
    } else if (children.group(1).equals("Child")) {
      body.append("return %s.tick();".formatted(children.group(2)));
    } else {
      body.append(
          """
          for (int $i = 0; $i < %1$s.size(); $i++) {
            Status $result = %1$s.get($i).tick();
            if ($result != Status.SUCCESS) return $result;
          }
          return Status.SUCCESS;"""
              .formatted(children.group(2)));
    }
    return Matcher.quoteReplacement(
        stub.group().substring(0, stub.group().lastIndexOf("throw new")) + body);
  }

  private String set(MatchResult key) {
    String value =
        key.group(1) == null
            ? constantsByType.computeIfAbsent(key.group(2), type -> "$" + constantsByType.size())
            : key.group(1).equals("Boolean") ? "true" : "1";
    return "%s.set(%s);".formatted(key.group(3), value);
  }

  private static String value(String type) {
    if (type.endsWith("[]")) {
      return "new " + type.replace("[]", "[1]");
    }
    return type.equals("String") ? "\"1\"" : "new " + type + "(\"1\")";
  }
}
