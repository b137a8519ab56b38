package dev.espalier.compiler.internal.script;

import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Rejection;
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
          ScriptExpr.COMPARISONS,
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
      throw bad("it is longer than 20,000 characters", "split it.");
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
      throw bad("it is nested more than 60 deep", "split it into several statements.");
    }
    ScriptExpr parsed = binary(0);
    if (ASSIGNMENTS.contains(peek())) {
      String operator = tokens.pop();
      if (!(parsed instanceof ScriptExpr.Name name)) {
        throw bad("only a key can stand before " + operator, "to compare, write ==.");
      }
      ScriptExpr value = expression();
      boolean isPlain = operator.equals("=") || operator.equals(":=");
      parsed =
          new ScriptExpr.Assignment(
              name.key(),
              operator.equals(":="),
              isPlain ? value : new ScriptExpr.Binary(name, operator.substring(0, 1), value));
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
        throw bad("the end of a chain of comparisons assigns", "assign in a statement of its own.");
      }
      left =
          middle == null
              ? new ScriptExpr.Binary(left, operator, right)
              : new ScriptExpr.Binary(
                  left, "&&", new ScriptExpr.Binary(repeatable(middle), operator, right));
      middle = ScriptExpr.COMPARISONS.contains(operator) ? right : null;
    }
    return left;
  }

  private ScriptExpr repeatable(ScriptExpr middle) {
    if (middle.assigns()
        || middle.contains(
            part ->
                part instanceof ScriptExpr.Binary inner
                    && ScriptExpr.COMPARISONS.contains(inner.operator()))) {
      throw bad("the middle of a chain of comparisons assigns or compares", "join them with &&.");
    }
    return middle;
  }

  private ScriptExpr operand() {
    if (++operands > MAX_OPERANDS) {
      throw bad("a statement has more than 200 parts", "split it into several statements.");
    } else if (tokens.isEmpty()) {
      throw bad("a value is missing at the end", "complete it.");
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
        throw bad("a text has no closing quote", "end it with " + token + ".");
      }
      return new ScriptExpr.Constant(token.substring(1, token.length() - 1));
    } else if (first >= '0' && first <= '9') {
      return new ScriptExpr.Constant(number(token));
    } else if (token.equals("true") || token.equals("false")) {
      return new ScriptExpr.Constant(Boolean.valueOf(token));
    } else if (Character.isLetter(first) || first == '_' || (first == '@' && token.length() > 1)) {
      return new ScriptExpr.Name(token);
    }
    throw bad(
        "a value is missing before \"" + token + '"',
        token.equals("{")
            ? "write keys without braces in a script."
            : "write a key, a number or a 'text' there.");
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
    throw bad(
        '"' + quoted(token) + "\" is not a number that a script can hold",
        "write it like 12, 0x1F, 0.5 or 1e-3.");
  }

  private String peek() {
    return tokens.isEmpty() ? "" : tokens.getFirst();
  }

  private void expect(String token) {
    if (!peek().equals(token)) {
      throw bad(
          '"'
              + token
              + "\" is missing "
              + (tokens.isEmpty() ? "at the end" : "before \"" + peek() + '"'),
          "add it.");
    }
    tokens.pop();
  }

  private Rejection bad(String what, String fix) {
    return Problem.BAD_SCRIPT.reject(origin, quoted(source), what, fix);
  }
}
