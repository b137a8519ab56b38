package dev.espalier.processor.semantics;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.processor.oracle.Kind;
import dev.espalier.processor.oracle.RandomTrees;
import dev.espalier.processor.oracle.Spec;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Trees so large that their methods must be split and their state takes many words. */
class LargeTreesTest {
  private static final long SEED = Long.getLong("espalier.seed", 1);
  private static final int WIDTH = 300;

  /** In the last three, a tick gets past hundreds of children. */
  private static final List<String> MOODS =
      List.of(
          "",
          "SFRRRRRR",
          "S".repeat(2000) + "F" + "R".repeat(40),
          "F".repeat(2000) + "S" + "R".repeat(40),
          "S".repeat(2000) + "R".repeat(2000));

  private static final Comparison COMPARISON = new Comparison(LargeTreesTest::scenarios);

  @Test
  void deepTreesAgreeWithTheInterpreter() {
    List<Spec> trees = new ArrayList<>();
    for (int size : List.of(150, 400, 2000)) {
      RandomTrees random = new RandomTrees(size, EnumSet.allOf(Kind.class));
      // No branch can end this root, so all of them are ticked.
      List<Spec> branches =
          Stream.generate(() -> random.node(Kind.REPEAT_FOREVER, List.of(forced(random, size / 5))))
              .limit(5)
              .toList();
      trees.add(random.node(Kind.PARALLEL, branches));
    }
    COMPARISON.assertAgrees(Subject.compile(trees));
  }

  /** A wide node halts by its holder, and spares the children that have no clean-up. */
  @Test
  void largeTreesOfNestedReactiveNodesAgreeWithTheInterpreter() {
    List<Spec> trees = new ArrayList<>();
    for (Kind between :
        List.of(
            Kind.FALLBACK, Kind.PARALLEL, Kind.FAIL_ON, Kind.PRIORITIES, Kind.TRY_CATCH_ON_HALT)) {
      EnumSet<Kind> kinds = EnumSet.of(Kind.SEQUENCE, Kind.PLAIN_ACTION, between);
      kinds.addAll(RandomTreesTest.PRE_EMPTING);
      for (int size : List.of(40, 80, between == Kind.FALLBACK ? 900 : 160)) {
        trees.add(new RandomTrees(SEED + size, kinds).tree(Kind.REACTIVE_FALLBACK, size));
      }
    }
    new Comparison(
            subject ->
                Stream.of("", "SFFR", "SFFRRR", "SSFFFFR")
                    .flatMap(
                        mood ->
                            IntStream.range(0, 10)
                                .mapToObj(seed -> new Scenario(seed, 100, mood, Map.of()))))
        .assertAgrees(Subject.compile(trees));
  }

  @Test
  void wideNodesAgreeWithTheInterpreterUpToTheirLastChild() {
    List<Spec> trees =
        Stream.of(
                Kind.SEQUENCE,
                Kind.REACTIVE_FALLBACK,
                Kind.PARALLEL,
                Kind.SWITCH_OTHERWISE,
                Kind.ROUND_ROBIN)
            .map(kind -> wide(kind, WIDTH))
            .toList();
    List<Subject> subjects = Subject.compile(trees);
    COMPARISON.assertAgrees(subjects);
    for (Subject subject : subjects) {
      Pattern last = Pattern.compile("\\bh0:");
      assertTrue(
          scenarios(subject)
              .flatMap(scenario -> scenario.play(subject.interpreted()).lines().stream())
              .anyMatch(last.asPredicate()),
          subject.spec().kind() + " never got to its last child");
    }
  }

  @Test
  void everyOtherCompositeAgreesWithMoreChildrenThanAWordHasBits() {
    COMPARISON.assertAgrees(
        Subject.compile(
            Stream.of(Kind.values())
                .filter(kind -> kind.maxChildren == Integer.MAX_VALUE && kind != Kind.PRIORITIES)
                .map(kind -> wide(kind, 70))
                .toList()));
  }

  @Test
  void prioritiesAgreeWithHundredsOfBranches() {
    RandomTrees random =
        new RandomTrees(SEED, EnumSet.of(Kind.HOOKED_ACTION, Kind.PLAIN_ACTION, Kind.INSTANT));
    List<Spec> children =
        IntStream.range(0, 401)
            .mapToObj(
                i ->
                    i % 2 == 0 && i < 400 ? random.node(Kind.CONDITION, List.of()) : random.tree(1))
            .toList();
    COMPARISON.assertAgrees(
        Subject.compile(List.of(new Spec(Kind.PRIORITIES, "", List.of(0x5A5A5A5A), children))));
  }

  private static Spec forced(RandomTrees random, int size) {
    return random.node(Kind.FORCE_SUCCESS, List.of(random.tree(size)));
  }

  /** The children pass their leaves' results on, so that the mood decides how far a tick gets. */
  private static Spec wide(Kind kind, int width) {
    RandomTrees random =
        new RandomTrees(
            kind.ordinal(),
            EnumSet.of(
                Kind.CONDITION,
                Kind.INSTANT,
                Kind.ACTION,
                Kind.HOOKED_ACTION,
                Kind.SEQUENCE,
                Kind.RUN_ONCE));
    List<Spec> children = new ArrayList<>();
    for (int i = 1; i < width; i++) {
      children.add(random.tree(i % 8 == 0 ? 3 : 1));
    }
    children.add(Spec.parse("h0"));
    return random.node(kind, children);
  }

  private static Stream<Scenario> scenarios(Subject subject) {
    List<Scenario> scenarios = new ArrayList<>();
    for (String mood : MOODS) {
      for (int seed = 0; seed < 4; seed++) {
        scenarios.add(new Scenario(seed, 60, mood, Map.of()));
        Scenario troubled = new Scenario(seed, 60, mood, Map.of());
        for (int event = 20; event < 20_000; event = event * 4 / 3 + seed) {
          troubled = troubled.with(event, Script.Fault.values()[1 + event % 2]);
        }
        scenarios.add(troubled);
      }
    }
    return scenarios.stream();
  }

  @Test
  void aWideGuardedBranchMayBeOneThatNeverRuns() {
    String actions = IntStream.range(1, 30).mapToObj(i -> "a" + i).collect(joining(", "));
    ExpectedTrace.of("reactiveFallback[reactiveSequence[c1, fail, sequence[" + actions + "]], c2]")
        .tick("c1:S c2:S =S");
  }
}
