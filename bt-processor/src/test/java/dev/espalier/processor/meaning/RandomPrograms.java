package dev.espalier.processor.meaning;

import static dev.espalier.processor.meaning.RandomExpressions.TYPES;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Draws a robot whose methods are heavily overloaded, over two classes in two packages, and tree
 * methods for it. Every leaf logs which overload it is, and what it was given.
 */
final class RandomPrograms {
  static final String BASE = "lib.Base";
  static final String BOT = "bots.Bot";

  private static final String SHARED =
      """
      public interface Named {}
      public static class Motor { public String toString() { return getClass().getSimpleName(); } }
      public static class Servo extends Motor implements Named {}
      public static class Stepper extends Motor implements Named {}
      public static final List<String> LOG = new ArrayList<>();
      public static final byte SMALL = 3; public static final char LETTER = 'k';
      public static final int LIMIT = 9; public static final int LATE = "late".length();
      public static final int[] TABLE = new int[2]; public static final Integer BOXED = 1000;
      public static final Motor MOTOR = new Motor(); public static final Servo SERVO = new Servo();
      public static final Stepper STEPPER = new Stepper();
      public static final List<String> NAMES = List.of("n", "m");
      public static final List<Integer> COUNTS = List.of(1, 2);
      public static int dial; public static boolean armed; public static String label;
      { LOG.clear(); dial = 4; armed = true; label = "first"; TABLE[1] = 6; }
      public void meddle() { dial++; armed = !armed; label += "!"; TABLE[1] += 10; }
      public int next() { LOG.add("next"); return ++aint; }
      public Base self() { LOG.add("self"); return this; }
      public static int twice(int n) { return 2 * n; }
      public static <T> T same(T value) { return value; }
      public static <T> T either(boolean first, T one, T other) { return first ? one : other; }
      @Action public Status work(long a, Object b) { LOG.add("work " + a + b); return SUCCESS; }
      @OnStart("work") public void prepare() {}
      @OnEnd("work") public void finish(long a, Object b) {}
      """;

  private final SplittableRandom random;
  private final RandomExpressions expressions;
  private final Map<String, StringBuilder> lines = new TreeMap<>();
  private int names;

  RandomPrograms(long seed) {
    random = new SplittableRandom(seed);
    expressions = new RandomExpressions(random);
  }

  /** Program {@code i} is the method {@code treei} of the robot, which becomes {@code Treei}. */
  OneLinePrograms batch(int size) {
    OneLinePrograms batch = new OneLinePrograms(robot());
    for (int program = 0; program < size; program++) {
      lines.put(BASE, new StringBuilder());
      lines.put(BOT, new StringBuilder());
      String body = body(new LinkedHashMap<>(), "Bot", BOT, 2);
      lines
          .get(BOT)
          .append(
              "@BehaviorTree(\"Tree%d\") public static Node<Bot> tree%<d(TreeBuilder<Bot> bt) %s"
                  .formatted(program, body));
      batch.programs.put(
          program, Map.of(BASE, lines.get(BASE).toString(), BOT, lines.get(BOT).toString()));
    }
    return batch;
  }

  private Map<String, String> robot() {
    StringBuilder base =
        new StringBuilder("@SuppressWarnings(\"espalier\") public class Base {" + SHARED);
    StringBuilder bot =
        new StringBuilder(
            "import lib.Base; @SuppressWarnings(\"espalier\") public class Bot extends Base {");
    for (String type : TYPES) {
      base.append(
          "public %s %s = %s;"
              .formatted(type, RandomExpressions.field(type), RandomExpressions.constant(type)));
    }
    for (String name : List.of("go", "turn", "set")) {
      List<String> parameters = new ArrayList<>(List.of("double", "boolean", "Object"));
      Stream.concat(
              TYPES.stream().filter(type -> !type.equals("List<Integer>")),
              Stream.of("Collection<Integer>", "Comparable<String>"))
          .filter(type -> !parameters.contains(type) && random.nextInt(3) == 0)
          .toList()
          .forEach(parameters::add);
      for (String type : parameters) {
        boolean isLastResort = parameters.indexOf(type) < 3;
        String access =
            isLastResort
                ? "public"
                : pick("public", "public", "public", "protected", "", "private");
        (isLastResort || random.nextBoolean() ? base : bot)
            .append(
                "%s void %s(%s x) { LOG.add(\"%2$s(%3$s) \" + x); }".formatted(access, name, type));
      }
    }
    base.append(
        "public <M extends Motor & Named> void turn(M x, int y) { LOG.add(\"generic \" + x); }");
    base.append("public void turn(Object x, long y) { LOG.add(\"plain \" + x + y); }");
    return Map.of(BASE, base.toString(), BOT, bot.toString());
  }

  /** A block that builds a sequence, for a robot type and in a class. */
  private String body(Map<String, String> parameters, String robot, String home, int depth) {
    Map<String, String> variables = new LinkedHashMap<>(parameters);
    StringBuilder code = new StringBuilder("{ ");
    for (int count = random.nextInt(3); count > 0; count--) {
      code.append(variable(variables));
    }
    String steps = name();
    code.append(
        "%s %s = bt.sequence().action(r -> r.meddle()); "
            .formatted(pick("var", "Composite<" + robot + ">"), steps));
    for (int count = 1 + random.nextInt(2); count > 0; count--) {
      String loop = "";
      Map<String, String> inner = new LinkedHashMap<>(variables);
      if (random.nextInt(5) == 0) {
        String type = pick(TYPES);
        String items = value(type, variables) + ", " + value(type, variables);
        String item = name();
        loop =
            "for (%s %s : %s) "
                .formatted(
                    pick(type, "var"),
                    item,
                    pick("List.of(" + items + ")", "new " + type + "[] {" + items + "}"));
        inner.put(item, type);
      }
      code.append("%s%s = %2$s%s; ".formatted(loop, steps, step(inner, robot, home, depth)));
    }
    return code + "return " + steps + "; }";
  }

  /** Declares a variable, perhaps after reassigning another, which no lambda can then name. */
  private String variable(Map<String, String> variables) {
    String type = pick(TYPES);
    String code =
        "%s %s %%s = %s; "
            .formatted(
                pick("", "", "final"),
                pick(type, type, "var"),
                value(type, variables).replace("%", "%%"));
    String name = name();
    if (random.nextBoolean() && !code.startsWith("final")) {
      String draft = name();
      boolean isNumber = type.matches("[bscilfd].*") && !type.equals("boolean");
      String update =
          isNumber && random.nextBoolean()
              ? pick("+= ", "*= ") + value("double", variables)
              : "= " + value(type, variables);
      code =
          code.formatted(draft)
              + "%s %s; var %s = %s; "
                  .formatted(draft, update, name, isNumber ? pick(draft, draft + " / 2") : draft);
    } else {
      code = code.formatted(name);
    }
    variables.put(name, type);
    return code;
  }

  private String step(Map<String, String> variables, String robot, String home, int depth) {
    Map<String, String> inner = new LinkedHashMap<>(variables);
    String item = name();
    switch (depth == 0 ? 9 : random.nextInt(10)) {
      case 0, 1, 2:
        return ".child(" + subtree(variables, home, depth) + ")";
      case 3:
        inner.put(item, "Integer");
        return ".child(bt.forEachIndex(r -> 2, %s -> %s))"
            .formatted(item, body(inner, robot, home, 0));
      case 4:
        inner.put(item, "String");
        return ".child(bt.%sforEach(r -> NAMES, %s -> %s))"
            .formatted(pick("", "<CharSequence>"), item, body(inner, robot, home, 0));
      case 5:
        return ".child(bt.on(r -> %s, %s -> %2$s.action(%s)))"
            .formatted(pick("r.self()", "r", "same(r)"), item, leaf(variables));
      default:
        return ".action(" + leaf(variables) + ")";
    }
  }

  /** Declares a subtree method, perhaps with a rival, and gives a call of it. */
  private String subtree(Map<String, String> variables, String caller, int depth) {
    String home = caller.equals(BASE) ? BASE : pick(BASE, BOT);
    String name = name();
    String type = pick(TYPES);
    boolean takesLeaf = random.nextInt(3) == 0;
    String leafType = pick("ActionLeaf<? super R>", "ActionLeaf<R>", "ActionLeaf<Base>");
    for (String declared : new LinkedHashSet<>(List.of(type, pick(type, pick(TYPES), "T")))) {
      String known = declared.equals("T") ? "Object" : declared;
      String given = name();
      String parameter = name();
      String copy =
          random.nextBoolean() && !declared.equals("T")
              ? "if (%s) %s = %s; ".formatted(pick("true", "false"), given, value(known, Map.of()))
              : "";
      String body = body(Map.of(parameter, known), "R", home, depth - 1);
      lines
          .get(home)
          .append(
              "public static <R extends %s, T> Node<R> %s(TreeBuilder<R> bt, %s %s%s) { %svar %s = %4$s; %s } "
                  .formatted(
                      home.equals(BASE) ? "Base" : "Bot",
                      name,
                      declared,
                      given,
                      takesLeaf ? ", " + leafType + " leaf" : "",
                      copy,
                      parameter,
                      takesLeaf ? body.replaceFirst("; }$", ".action(leaf); }") : body));
    }
    return "%s(bt, %s%s)"
        .formatted(name, value(type, variables), takesLeaf ? ", " + leaf(variables) : "");
  }

  private String leaf(Map<String, String> variables) {
    List<String> known = List.copyOf(variables.values());
    String type = !known.isEmpty() && random.nextInt(3) > 0 ? pick(known) : pick(TYPES);
    String argument = expressions.of(type, variables, "r", random.nextInt(3));
    String number = expressions.of("int", variables, "r", 1);
    return switch (random.nextInt(8)) {
      case 0 ->
          "r -> r.work(%s, %s)".formatted(number, expressions.of("Object", variables, "r", 1));
      case 1 -> "r -> r.turn(%s, %s)".formatted(expressions.of("Motor", variables, "r", 1), number);
      default -> "r -> r.%s(%s)".formatted(pick("go", "turn", "set"), argument);
    };
  }

  private String value(String type, Map<String, String> variables) {
    return expressions.of(type, variables, null, random.nextInt(2));
  }

  private String name() {
    return "v" + ++names;
  }

  private String pick(String... choices) {
    return pick(List.of(choices));
  }

  private String pick(List<String> choices) {
    return expressions.pick(choices);
  }
}
