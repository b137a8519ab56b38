package dev.espalier.compiler.internal.script;

import static dev.espalier.compiler.internal.script.ScriptExpr.COMPARISONS;

import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.model.Origin;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Parses a script, with the precedence that BehaviorTree.CPP gives its operators. */
public final class ScriptParser {
  private static final int MAX_LENGTH = 20_000;
  public static final int MAX_DEPTH = 60;
  private static final int MAX_OPERANDS = 200;
  private static final int MAX_QUOTED = 100;

  /** A number takes in whatever clings to it, so that {@code 1.5x} is one bad token. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "'[^']*+'|\"[^\"]*+\"|0[xX]\\w*+|\\d++(\\.(?!\\.)\\d*+)?([eE][+-]?\\d++)?\\w*+|[@\\p{L}_][\\p{L}\\w]*+"
              + "|\\.\\.|&&|\\|\\||[=!<>:+*/-]=|\\S");

  /** From the loosest to the tightest. */
  private static final List<Set<String>> LEVELS =
      List.of(
          Set.of("||"),
          Set.of("&&"),
          COMPARISONS,
          Set.of("|", "^"),
          Set.of("&"),
          Set.of("+", "-", ".."),
          Set.of("*", "/"));

  private static final Set<String> ASSIGNMENTS = Set.of(":=", "=", "+=", "-=", "*=", "/=");

  private final String source;
  private final Origin origin;
  private final Deque<String> tokens = new ArrayDeque<>();
  private int depth;
  private int operands;

  private ScriptParser(String source, Origin origin) {
    this.source = source;
    this.origin = origin;
  }

  /** The statements, of which there is at least one. A bad script throws a {@link Rejection}. */
  public static List<ScriptExpr> parse(String source, Origin origin) {
    return new ScriptParser(source, origin).statements();
  }

  /** A script as a message quotes it. */
  public static String quoted(String source) {
    String line = source.strip().replaceAll("\\s+", " ");
    return line.length() > MAX_QUOTED ? line.substring(0, MAX_QUOTED) + "..." : line;
  }

  private List<ScriptExpr> statements() {
    if (source.length() > MAX_LENGTH) {
      throw bad(XmlMessages.SCRIPT_TOO_LONG);
    }
    TOKEN.matcher(source).results().forEach(token -> tokens.add(token.group()));
    List<ScriptExpr> statements = new ArrayList<>();
    do {
      operands = 0;
      statements.add(expression());
      while (peek().equals(";")) {
        tokens.pop();
      }
    } while (!tokens.isEmpty());
    return statements;
  }

  private ScriptExpr expression() {
    if (++depth > MAX_DEPTH) {
      throw bad(XmlMessages.SCRIPT_TOO_DEEP);
    }
    ScriptExpr parsed = binary(0);
    if (ASSIGNMENTS.contains(peek())) {
      String operator = tokens.pop();
      if (!(parsed instanceof ScriptExpr.Name name)) {
        throw XmlMessages.ASSIGNS_TO_VALUE.reject(origin, quoted(source), operator);
      }
      ScriptExpr value = expression();

      if (!operator.equals("=") && !operator.equals(":=")) {
        value = new ScriptExpr.Binary(name, operator.substring(0, 1), value);
      }
      parsed = new ScriptExpr.Assignment(name.key(), operator.equals(":="), value);
    } else if (peek().equals("?")) {
      tokens.pop();
      ScriptExpr whenTrue = expression();
      expect(":");
      parsed = new ScriptExpr.Choice(parsed, whenTrue, expression());
    }
    depth--;
    return parsed;
  }

  private ScriptExpr binary(int level) {
    if (level == LEVELS.size()) {
      return operand();
    }
    ScriptExpr left = binary(level + 1);
    ScriptExpr middle = null;
    while (LEVELS.get(level).contains(peek())) {
      String operator = tokens.pop();
      ScriptExpr right = binary(level + 1);
      if (middle != null && right.assigns()) {
        throw bad(XmlMessages.BAD_END_OF_CHAIN);
      }
      ScriptExpr step =
          new ScriptExpr.Binary(middle == null ? left : repeatable(middle), operator, right);
      left = middle == null ? step : new ScriptExpr.Binary(left, "&&", step);
      middle = COMPARISONS.contains(operator) ? right : null;
    }
    return left;
  }

  private ScriptExpr repeatable(ScriptExpr middle) {
    if (middle.assigns() || middle.contains(part -> COMPARISONS.contains(part.operator()))) {
      throw bad(XmlMessages.BAD_MIDDLE_OF_CHAIN);
    }
    return middle;
  }

  private ScriptExpr operand() {
    if (++operands > MAX_OPERANDS) {
      throw bad(XmlMessages.STATEMENT_TOO_LONG);
    } else if (tokens.isEmpty()) {
      throw bad(XmlMessages.NO_VALUE_AT_END);
    }
    String token = tokens.pop();
    char first = token.charAt(0);
    if (Set.of("-", "~", "!").contains(token)) {
      return new ScriptExpr.Unary(token, operand());
    } else if (token.equals("(")) {
      ScriptExpr inner = expression();
      expect(")");
      return inner;
    } else if (first == '\'' || first == '"') {
      if (token.length() == 1) {
        throw XmlMessages.UNCLOSED_TEXT.reject(origin, quoted(source), token);
      }
      return new ScriptExpr.Constant(token.substring(1, token.length() - 1));
    } else if (first >= '0' && first <= '9') {
      return new ScriptExpr.Constant(number(token));
    } else if (token.equals("true") || token.equals("false")) {
      return new ScriptExpr.Constant(Boolean.valueOf(token));
    } else if (Character.isLetter(first) || first == '_' || (first == '@' && token.length() > 1)) {
      return new ScriptExpr.Name(token);
    }
    Message message = token.equals("{") ? XmlMessages.BRACES_IN_SCRIPT : XmlMessages.NO_VALUE;
    throw message.reject(origin, quoted(source), token);
  }

  private Object number(String token) {
    boolean isHex = token.matches("0[xX]\\p{XDigit}+");
    if (isHex || token.matches("\\d+")) {
      BigInteger whole = isHex ? new BigInteger(token.substring(2), 16) : new BigInteger(token);
      if (whole.bitLength() < Long.SIZE) {
        return whole.longValue();
      }
    } else if (token.matches("\\d+(\\.\\d+)?([eE][+-]?\\d+)?")
        && Double.isFinite(Double.parseDouble(token))) {
      return Double.valueOf(token);
    }
    throw XmlMessages.BAD_SCRIPT_NUMBER.reject(origin, quoted(source), quoted(token));
  }

  private String peek() {
    return tokens.isEmpty() ? "" : tokens.getFirst();
  }

  private void expect(String token) {
    if (!peek().equals(token)) {
      Message message = tokens.isEmpty() ? XmlMessages.NO_TOKEN_AT_END : XmlMessages.NO_TOKEN;
      throw message.reject(origin, quoted(source), token, peek());
    }
    tokens.pop();
  }

  private Rejection bad(Message message) {
    return message.reject(origin, quoted(source));
  }
}
