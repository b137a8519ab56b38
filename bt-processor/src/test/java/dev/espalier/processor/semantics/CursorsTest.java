package dev.espalier.processor.semantics;

import static dev.espalier.processor.semantics.Script.Fault.REQUEST_HALT;
import static dev.espalier.processor.semantics.Script.Fault.THROW;

import dev.espalier.processor.oracle.Kind;
import dev.espalier.processor.oracle.RandomTrees;
import dev.espalier.processor.oracle.Spec;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Compares random priority trees with the interpreter. Their actions share cursors, with and
 * without clean-up, and their ticks are resumed across many methods. To look further, run it with
 * {@code -Despalier.seed=N} and {@code -Despalier.rounds=N}.
 */
class CursorsTest {
  private static final long SEED = Long.getLong("espalier.seed", 1);
  private static final int ROUNDS = Integer.getInteger("espalier.rounds", 3);
  private static final int TREES_IN_A_ROUND = 10;

  private static final List<Kind> EXTRAS =
      List.of(
          Kind.HOOKED_ACTION,
          Kind.ACTION,
          Kind.INSTANT,
          Kind.FALLBACK,
          Kind.TIMEOUT,
          Kind.PARALLEL,
          Kind.PRIORITIES,
          Kind.IF_THEN_ELSE,
          Kind.REPEAT,
          Kind.RUN_ONCE,
          Kind.SLEEP);

  private static List<Subject> subjects;

  @BeforeAll
  static void compile() {
    SplittableRandom random = new SplittableRandom(SEED);
    List<Spec> trees = new ArrayList<>();
    for (int i = 0; i < ROUNDS * TREES_IN_A_ROUND; i++) {
      Set<Kind> kinds =
          EnumSet.of(
              Kind.CONDITION,
              Kind.PLAIN_ACTION,
              Kind.REACTIVE_SEQUENCE,
              Kind.REACTIVE_FALLBACK,
              Kind.SEQUENCE);
      EXTRAS.stream().filter(kind -> random.nextInt(4) == 0).forEach(kinds::add);
      trees.add(priorities(new RandomTrees(random.nextLong(), kinds), random, random.nextInt(2)));
    }
    subjects = Subject.compile(trees);
  }

  /** Guarded branches and a last one, with this many more levels of them at most. */
  private static Spec priorities(RandomTrees trees, SplittableRandom random, int depth) {
    List<Spec> branches = new ArrayList<>();
    for (int left = random.nextInt(1, 4); left >= 0; left--) {
      Spec body =
          switch (random.nextInt(depth > 0 ? 4 : 3)) {
            case 0 -> trees.tree(random.nextInt(1, 8));
            case 1 ->
                trees.node(
                    Kind.SEQUENCE,
                    Stream.generate(() -> trees.tree(1)).limit(random.nextInt(2, 8)).toList());
            case 2 ->
                trees.node(
                    Kind.SEQUENCE,
                    Stream.generate(() -> trees.node(Kind.PLAIN_ACTION, List.of()))
                        .limit(3)
                        .toList());
            default -> priorities(trees, random, depth - 1);
          };
      boolean isGuarded = left > 0 || random.nextBoolean();
      branches.add(
          isGuarded
              ? trees.node(
                  Kind.REACTIVE_SEQUENCE, List.of(trees.node(Kind.CONDITION, List.of()), body))
              : body);
    }
    return trees.node(Kind.REACTIVE_FALLBACK, branches);
  }

  @Test
  void inCalmRuns() {
    new Comparison(
            subject -> IntStream.range(0, 30).mapToObj(i -> new Scenario(SEED * 100 + i, 60)))
        .assertAgrees(subjects);
  }

  @Test
  void whenEachCallInTurnThrowsOrRequestsAHalt() {
    Scenario calm = new Scenario(SEED, 10);
    new Comparison(
            subject ->
                IntStream.range(0, calm.play(subject.interpreted()).events())
                    .boxed()
                    .flatMap(
                        event ->
                            Stream.of(calm.with(event, THROW), calm.with(event, REQUEST_HALT))))
        .assertAgrees(subjects);
  }
}
