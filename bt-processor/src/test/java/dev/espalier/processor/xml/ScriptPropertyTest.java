package dev.espalier.processor.xml;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.script.ScriptExpr;
import dev.espalier.compiler.internal.script.ScriptParser;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.Status;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random scripts parse as they were printed, and compute what a plain evaluator does. */
class ScriptPropertyTest {
  private static final Origin HERE = new Origin("", "test", 1, 1);

  /** From the loosest to the tightest, as in BehaviorTree.CPP's parser. */
  private static final List<List<String>> LEVELS =
      List.of(
          List.of("||"),
          List.of("&&"),
          List.of("==", "!=", "<", "<=", ">", ">="),
          List.of("|", "^"),
          List.of("&"),
          List.of("+", "-"),
          List.of("*", "/"));

  private final Random random = new Random(11);

  @Test
  void aPrintedScriptParsesToItself() {
    for (int i = 0; i < 3000; i++) {
      ScriptExpr script = expression(5);
      String text = print(script, 0);
      assertEquals(List.of(script), ScriptParser.parse(text, HERE), text);
    }
  }

  @Test
  void aDamagedScriptParsesOrGetsAMessage() {
    String marks = "()'\"?:;=.@0xe+-&| {é";
    int refused = 0;
    for (int i = 0; i < 3000; i++) {
      StringBuilder text = new StringBuilder(print(expression(3), 0));
      text.setCharAt(random.nextInt(text.length()), marks.charAt(random.nextInt(marks.length())));
      try {
        assertFalse(ScriptParser.parse(text.toString(), HERE).isEmpty());
      } catch (Rejection rejection) {
        assertEquals(Problem.BAD_SCRIPT, rejection.finding().problem());
        refused++;
      }
    }
    assertTrue(refused > 1000);
  }

  @Test
  void compiledScriptsComputeWhatTheEvaluatorDoes(@TempDir Path folder) throws Exception {
    StringBuilder xml =
        new StringBuilder("<Sequence><Script code='a := 3; b := 0.5; c := true; out := 0.5'/>");
    List<Double> expected = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    while (expected.size() < 200) {
      ScriptExpr script = expression(4);
      Map<String, Double> keys = new HashMap<>(Map.of("a", 3.0, "b", 0.5, "c", 1.0, "out", 0.5));
      try {
        expected.add(evaluate(script, keys));
        texts.add(print(script, 0));
        xml.append("<Script code='out = 0.5; out = ")
            .append(print(script, 0))
            .append("'/><Show value='{out}'/>\n");
      } catch (ArithmeticException outsideTheLanguage) {
        assertTrue(
            script.contains(ScriptExpr.Binary.class::isInstance)
                || script.contains(ScriptExpr.Unary.class::isInstance));
      }
    }
    XmlProject project = new XmlProject(folder);
    project.robot(
        "R",
        "",
        "public long a; public double b; public boolean c; public double out;",
        xml + "</Sequence>");
    assertEquals(Map.of(), project.compile());
    Bot robot = project.robot("R");
    assertEquals(Status.SUCCESS, project.tree("RTree", robot, new ManualClock()).tick());
    for (int i = 0; i < expected.size(); i++) {
      assertEquals(expected.get(i), Double.parseDouble(robot.log.get(i)), 1e-9, texts.get(i));
    }
  }

  private ScriptExpr expression(int depth) {
    int choice = depth == 0 ? random.nextInt(2) : random.nextInt(12);
    return switch (choice) {
      case 0 -> new ScriptExpr.Constant(pick(List.of(0L, 1L, 2L, 7L, 0.25, 1.5, true, false)));
      case 1 -> new ScriptExpr.Name(pick(List.of("a", "b", "c", "out")));
      case 2 -> new ScriptExpr.Unary(pick(List.of("-", "!", "~")), expression(depth - 1));
      case 3 ->
          new ScriptExpr.Choice(
              expression(depth - 1), expression(depth - 1), expression(depth - 1));
      case 4 -> new ScriptExpr.Assignment("out", random.nextBoolean(), expression(depth - 1));
      default ->
          new ScriptExpr.Binary(expression(depth - 1), pick(pick(LEVELS)), expression(depth - 1));
    };
  }

  /** With only the parentheses that an operand of this level needs. */
  private String print(ScriptExpr script, int needed) {
    String gap = pick(List.of(" ", "  ", "\n"));
    int level = 9;
    String text;
    if (script instanceof ScriptExpr.Binary e) {
      level =
          1
              + IntStream.range(0, LEVELS.size())
                  .filter(i -> LEVELS.get(i).contains(e.operator()))
                  .sum();
      boolean chains = ScriptExpr.COMPARISONS.contains(e.operator());
      text =
          print(e.left(), chains ? level + 1 : level)
              + gap
              + e.operator()
              + gap
              + print(e.right(), level + 1);
    } else if (script instanceof ScriptExpr.Choice e) {
      level = 0;
      text = print(e.test(), 1) + " ? " + print(e.whenTrue(), 0) + " : " + print(e.whenFalse(), 0);
    } else if (script instanceof ScriptExpr.Assignment e) {
      level = 0;
      text = e.key() + (e.creates() ? ":=" : " = ") + print(e.value(), 0);
    } else if (script instanceof ScriptExpr.Unary e) {
      text = e.operator() + print(e.operand(), 8);
    } else {
      text =
          script instanceof ScriptExpr.Name name
              ? name.key()
              : ((ScriptExpr.Constant) script).value().toString();
    }
    return level < needed ? "(" + text + ")" : text;
  }

  /** Everything is a real and every operand is evaluated, as in BehaviorTree.CPP. */
  private static double evaluate(ScriptExpr script, Map<String, Double> keys) {
    if (script instanceof ScriptExpr.Constant e) {
      return e.value() instanceof Boolean truth ? bit(truth) : ((Number) e.value()).doubleValue();
    } else if (script instanceof ScriptExpr.Name e) {
      return keys.get(e.key());
    } else if (script instanceof ScriptExpr.Assignment e) {
      keys.put(e.key(), evaluate(e.value(), keys));
      return keys.get(e.key());
    } else if (script instanceof ScriptExpr.Choice e) {
      // The branch that is not taken must compile too.
      double test = evaluate(e.test(), keys);
      evaluate(test != 0 ? e.whenFalse() : e.whenTrue(), new HashMap<>(keys));
      return evaluate(test != 0 ? e.whenTrue() : e.whenFalse(), keys);
    } else if (script instanceof ScriptExpr.Unary e) {
      double value = evaluate(e.operand(), keys);
      return e.operator().equals("-")
          ? -value
          : e.operator().equals("!") ? bit(value == 0) : ~whole(value);
    }
    ScriptExpr.Binary e = (ScriptExpr.Binary) script;
    double left = evaluate(e.left(), keys);
    double right = evaluate(e.right(), keys);
    return switch (e.operator()) {
      case "+" -> left + right;
      case "-" -> left - right;
      case "*" -> left * right;
      case "/" -> {
        if (right == 0) {
          throw new ArithmeticException();
        }
        yield left / right;
      }
      case "&" -> whole(left) & whole(right);
      case "|" -> whole(left) | whole(right);
      case "^" -> whole(left) ^ whole(right);
      case "&&" -> bit(left != 0 && right != 0);
      case "||" -> bit(left != 0 || right != 0);
      case "==" -> bit(Math.abs(left - right) < 1e-7);
      case "!=" -> bit(Math.abs(left - right) >= 1e-7);
      case "<" -> bit(left < right);
      case "<=" -> bit(left <= right);
      case ">" -> bit(left > right);
      default -> bit(left >= right);
    };
  }

  private static long whole(double value) {
    if (value != Math.rint(value)) {
      throw new ArithmeticException();
    }
    return (long) value;
  }

  private static double bit(boolean truth) {
    return truth ? 1 : 0;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
