package dev.espalier.processor.semantics;

import static dev.espalier.processor.semantics.Script.Fault.REQUEST_HALT;
import static dev.espalier.processor.semantics.Script.Fault.THROW;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.processor.oracle.Kind;
import dev.espalier.processor.oracle.RandomTrees;
import dev.espalier.processor.oracle.Spec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Compares seeded random trees of every kind of node with the interpreter. To look further, run it
 * with {@code -Despalier.seed=N} and {@code -Despalier.rounds=N}.
 */
class RandomTreesTest {
  private static final long SEED = Long.getLong("espalier.seed", 1);
  private static final int ROUNDS = Integer.getInteger("espalier.rounds", 3);

  /** Handover needs several of these in one tree, which a draw from all kinds seldom gives. */
  static final Set<Kind> PRE_EMPTING =
      EnumSet.of(
          Kind.CONDITION,
          Kind.INSTANT,
          Kind.ACTION,
          Kind.HOOKED_ACTION,
          Kind.REACTIVE_SEQUENCE,
          Kind.REACTIVE_FALLBACK);

  private static List<Subject> subjects;

  @BeforeAll
  static void compile() {
    List<Spec> trees = new ArrayList<>();
    SplittableRandom random = new SplittableRandom(SEED);
    for (int round = 0; round < ROUNDS; round++) {
      for (Kind kind : Kind.values()) {
        trees.add(tree(round % 3, kind, random));
      }
    }
    subjects = Subject.compile(trees);
  }

  private static Spec tree(int style, Kind kind, SplittableRandom random) {
    Set<Kind> kinds = EnumSet.allOf(Kind.class);
    if (style == 0) {
      return new RandomTrees(random.nextLong(), kinds).tree(kind, random.nextInt(4, 20));
    }
    if (style == 1) {
      kinds = EnumSet.copyOf(PRE_EMPTING);
      // A catch that runs in a halt may start an action, and so a handover, in the midst of
      // another.
      kinds.add(random.nextBoolean() ? Kind.TRY_CATCH_ON_HALT : Kind.SEQUENCE);
      // An action may halt a branch outside its failOn, and a branch without clean-up is spared.
      kinds.add(random.nextBoolean() ? Kind.FAIL_ON : Kind.PLAIN_ACTION);
    } else {
      kinds.removeIf(other -> random.nextInt(5) > 0);
      kinds.addAll(List.of(Kind.HOOKED_ACTION, Kind.RUN_ONCE, Kind.TRY_CATCH_ON_HALT));
    }
    kinds.add(kind);
    RandomTrees trees = new RandomTrees(random.nextLong(), kinds);
    return trees.node(
        style == 1 ? Kind.REACTIVE_FALLBACK : Kind.PARALLEL,
        List.of(trees.tree(kind, random.nextInt(2, 14)), trees.tree(random.nextInt(1, 8))));
  }

  @Test
  void theTreesHoldEveryKindOfNode() {
    assertEquals(
        EnumSet.allOf(Kind.class),
        subjects.stream()
            .flatMap(subject -> subject.spec().nodes())
            .map(Spec::kind)
            .collect(Collectors.toSet()));
  }

  @Test
  void theyAgreeWithTheInterpreter() {
    new Comparison(subject -> scenarios(12, 40)).assertAgrees(subjects);
  }

  @Test
  void theyAgreeWhenEachCallInTurnThrows() {
    new Comparison(subject -> scenarios(2, 8).flatMap(calm -> atEachEvent(subject, calm, THROW)))
        .assertAgrees(subjects);
  }

  @Test
  void theyAgreeWhenEachCallInTurnRequestsAHalt() {
    new Comparison(
            subject -> scenarios(2, 8).flatMap(calm -> atEachEvent(subject, calm, REQUEST_HALT)))
        .assertAgrees(subjects);
  }

  @ParameterizedTest
  @CsvSource({"THROW, THROW", "REQUEST_HALT, THROW", "REQUEST_HALT, REQUEST_HALT"})
  void theyAgreeWhenTheCleanUpMisbehavesToo(Script.Fault first, Script.Fault second) {
    new Comparison(
            subject ->
                scenarios(1, 4)
                    .flatMap(calm -> atEachEvent(subject, calm, first))
                    .flatMap(once -> laterInTheSameStep(subject, once, second)))
        .assertAgrees(subjects);
  }

  @Test
  void aRandomNodeThatNoTickReachesStillBringsTheSeededConstructors() {
    ExpectedTrace.of("repeat(0)[chance(50)]").tick("=S");
  }

  /** It needs no interpreter: the actions with two hooks of each kind tell their own lives. */
  @Test
  void everyStartHasExactlyOneEnding() {
    // A start may be cut short by a throw. Then come the calls, and a result or a halt.
    Pattern lives = Pattern.compile("(\\+ (\\+\\+ )?(:R )*(:[SF] |(:[SF]\\* )?! !! )\\. \\.\\. )*");
    int started = 0;
    for (Subject subject : subjects) {
      Subject.Engine generated = subject.generated();
      for (Scenario scenario : atEachEvent(subject, new Scenario(SEED, 6), THROW).toList()) {
        Map<String, String> byAction = new HashMap<>();
        Pattern.compile("(?<=^| )(h\\d+)(\\S+)")
            .matcher(String.join(" ", scenario.play(generated).lines()))
            .results()
            .forEach(event -> byAction.merge(event.group(1), event.group(2) + " ", String::concat));
        for (String life : byAction.values()) {
          started++;
          assertTrue(
              lives.matcher(life.replaceAll("(?<![SF])\\*", "")).matches(),
              () -> life + "in " + subject.spec() + ", " + scenario);
        }
      }
    }
    assertTrue(started > 1000, "only " + started + " actions were started");
  }

  private static Stream<Scenario> scenarios(int count, int length) {
    return IntStream.range(0, count).mapToObj(i -> new Scenario(SEED * 100 + i, length));
  }

  private static Stream<Scenario> atEachEvent(Subject subject, Scenario calm, Script.Fault fault) {
    return IntStream.range(0, calm.play(subject.interpreted()).events())
        .mapToObj(event -> calm.with(event, fault));
  }

  private static Stream<Scenario> laterInTheSameStep(
      Subject subject, Scenario once, Script.Fault fault) {
    int first = Collections.max(once.faults().keySet());
    return IntStream.range(first + 1, once.play(subject.interpreted()).endOfStepWith(first))
        .mapToObj(event -> once.with(event, fault));
  }
}
