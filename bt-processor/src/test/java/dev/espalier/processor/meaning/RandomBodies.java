package dev.espalier.processor.meaning;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;

/**
 * Draws bodies of conditions that move statuses among three locals, by every construct that Java
 * has.
 */
final class RandomBodies {
  static final String HOME = "bots.Sensor";

  private static final String HEAD =
      """
      @SuppressWarnings("espalier") public class Sensor {
      public final Random random = new Random(1);
      record Pair(Status one, Status other) {}
      static final Status OK = SUCCESS; static final Status BUSY = RUNNING; static final boolean DEBUG = false;
      boolean flip() { return random.nextBoolean(); }
      int roll() { return random.nextInt(4); }
      Status poll() { return Status.values()[random.nextInt(3)]; }
      void mayThrow() { if (flip()) throw new IllegalStateException(); }
      AutoCloseable open() { return this::mayThrow; }
      static Status same(Status s) { return s; }
      static Status same(Object s) { return RUNNING; }
      static Status second(Status one, Status other) { return other; }
      static Status decided(Status s) { return s == RUNNING ? FAILURE : s; }
      """;

  private static final List<String> STATEMENTS =
      List.of(
          "V = E;",
          "V = E;",
          "V = E;",
          "if (T) return E;",
          "if (T) { B } else { B }",
          "if (V == RUNNING) V = E;",
          "while (flip() && T) { B J B }",
          "do { B J B } while (flip() && T);",
          "for (int N = 0; N < 2; N++, V = E) { B J B }",
          "for (Status N : new Status[] {E, E}) { V = N; J B }",
          "N: for (;;) { for (; flip(); ) { B if (T) continue N; if (T) break N; B } if (flip()) break; B }",
          "N: { B if (T) break N; B }",
          "switch (V) { case K: B case RUNNING: B break; default: B }",
          "switch (V) { default: B case K: B break; }",
          "switch (roll()) { case 0: B case 1: B break; case 2: B }",
          "switch (V) { case K -> { B } case RUNNING -> V = E; default -> { B } }",
          "try { B mayThrow(); B } catch (IllegalStateException N) { B }",
          "try { B } finally { B }",
          "try (AutoCloseable N = open()) { B } catch (Exception NN) { B } finally { B }",
          "synchronized (this) { B }",
          "assert (V = E) != null;",
          "String.valueOf(T);",
          "if (DEBUG) V = K;",
          "if (!DEBUG) V = K;",
          "if ((Object) V instanceof Status N && T) V = N;");

  private static final List<String> EXPRESSIONS =
      List.of(
          "V",
          "V",
          "V",
          "V",
          "K",
          "K",
          "K",
          "K",
          "OK",
          "poll()",
          "RUNNING",
          "BUSY",
          "(T ? E : E)",
          "(V = E)",
          "((Status) (Object) E)",
          "same(E)",
          "same((Object) E)",
          "second(E, E)",
          "decided(E)",
          "(switch (V) { case RUNNING -> E; default -> E; })",
          "(switch (V) { case SUCCESS, FAILURE -> E; case RUNNING -> { V = E; yield E; } })",
          "(switch (roll()) { case 0: V = E; case 1: yield E; default: if (T) V = E; yield E; })");

  private static final List<String> TESTS =
      List.of(
          "flip()",
          "flip()",
          "V == RUNNING",
          "V != RUNNING",
          "V == K",
          "K != V",
          "RUNNING.equals(V)",
          "(V = E) == RUNNING",
          "V == (V = E)",
          "!(T)",
          "(T && T)",
          "(T || T)",
          "(T | T)",
          "(V != RUNNING)");

  private static final List<String> STATEMENTS_OF_21 =
      List.of(
          "switch (V) { case K -> { B } case null, default -> { B } }",
          "switch (V) { case RUNNING: B break; case null, default: B }",
          "switch (V) { case Status N when flip() -> { B } case RUNNING -> { B } default -> { B } }",
          "if ((Object) new Pair(E, E) instanceof Pair(Status N, var NN)) V = NN;");

  private static final List<String> EXPRESSIONS_OF_21 =
      List.of(
          "(switch (V) { case K -> E; case null, default -> V; })",
          "(switch (V) { case RUNNING -> E; case null, default -> V; })",
          "(switch (V) { case null -> E; case Status.RUNNING -> E; case Status N -> V; })",
          "(switch ((Object) V) { case Status N when N == K -> N; default -> E; })");

  private static final Pattern HOLE = Pattern.compile("\\b(NN|[BEJKNTV])\\b");

  private final SplittableRandom random;
  private final List<String> statements = new ArrayList<>(STATEMENTS);
  private final List<String> expressions = new ArrayList<>(EXPRESSIONS);
  private int names;

  RandomBodies(long seed) {
    random = new SplittableRandom(seed);
    if (Runtime.version().feature() >= 21) {
      statements.addAll(STATEMENTS_OF_21);
      expressions.addAll(EXPRESSIONS_OF_21);
    }
  }

  /** Program {@code i} is the condition {@code testi}. */
  OneLinePrograms batch(int size) {
    OneLinePrograms batch = new OneLinePrograms(Map.of(HOME, HEAD));
    for (int program = 0; program < size; program++) {
      String body = fill("Status a = poll(), b = K, c = K; B B return V;", 3);
      batch.programs.put(
          program,
          Map.of(HOME, "@Condition public Status test%d() { %s }".formatted(program, body)));
    }
    return batch;
  }

  /** Within one template, V is mostly one variable, so that its tests bear on its uses. */
  private String fill(String template, int depth) {
    String name = "n" + ++names;
    String variable = pick(List.of("a", "b", "c"), 3);
    String constant = pick(List.of("SUCCESS", "FAILURE"), 2);
    return HOLE.matcher(template)
        .replaceAll(
            hole ->
                switch (hole.group()) {
                  case "N" -> name;
                  case "NN" -> name + "n";
                  case "V" -> random.nextInt(4) > 0 ? variable : pick(List.of("a", "b", "c"), 3);
                  case "K" -> constant;
                  case "J" ->
                      fill(pick(List.of("", "if (T) break;", "if (T) continue;"), 3), depth - 1);
                  case "T" -> fill(pick(TESTS, depth > 0 ? TESTS.size() : 7), depth - 1);
                  case "E" ->
                      fill(pick(expressions, depth > 0 ? expressions.size() : 10), depth - 1);
                  default ->
                      depth > 0
                          ? fill(pick(statements, depth > 1 ? statements.size() : 4), depth - 1)
                          : "";
                });
  }

  private String pick(List<String> choices, int among) {
    return choices.get(random.nextInt(among));
  }
}
