package dev.espalier.processor.meaning;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.dsl.TreeBuilder;
import dev.espalier.processor.EspalierProcessor;
import dev.espalier.processor.harness.Compilation;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A compiled tree against Java itself, which runs the same tree method with a {@link RealBuilder}.
 */
class RandomProgramsTest {
  private static final int PROGRAMS = 120;

  /** The last is the audit's, where Java infers an intersection, which we cannot express. */
  private static final Pattern TRUE_REASON =
      Pattern.compile("^\\[(Allocates|Inaccessible)]|Both sides are boxes|^\\[Misread].*Named");

  static IntStream seeds() {
    return OneLinePrograms.seeds(3);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aTreeDoesWhatItsJavaDoesOrIsRefusedForATrueReason(int seed) throws Throwable {
    OneLinePrograms batch = new RandomPrograms(seed).batch(PROGRAMS);
    batch.keepValid();
    Map<Integer, String> refusals = new TreeMap<>();

    Compilation trees = batch.keepAccepted(refusals);

    assertEquals(List.of(), differences(batch, trees));
    assertEquals(
        List.of(),
        refusals.values().stream().filter(error -> !TRUE_REASON.matcher(error).find()).toList());
    assertTrue(batch.programs.size() > PROGRAMS / 3, batch.programs.size() + " were compared");
  }

  @Test
  void theComparisonCatchesAPlantedFault() throws Throwable {
    OneLinePrograms batch = new RandomPrograms(1).batch(PROGRAMS);
    batch.keepValid();
    batch.keepAccepted(new HashMap<>());
    // Without its casts, the generated code calls the overloads that its narrower types suggest.
    Compilation trees = batch.compile(new EspalierProcessor());

    Compilation faulty =
        batch.compileWith(
            trees, source -> source.replaceAll("\\((Object|long|double)\\) (?=[\"r])", ""));

    assertNotEquals(List.of(), differences(batch, faulty));
  }

  private static List<String> differences(OneLinePrograms batch, Compilation trees)
      throws Throwable {
    Class<?> type = trees.load(RandomPrograms.BOT);
    List<?> log = (List<?>) type.getField("LOG").get(null);
    List<String> differences = new ArrayList<>();
    for (int program : batch.programs.keySet()) {
      Object robot = type.getConstructor().newInstance();
      RealBuilder.run(
          type.getMethod("tree" + program, TreeBuilder.class).invoke(null, RealBuilder.create()),
          robot);
      List<?> java = List.copyOf(log);

      robot = type.getConstructor().newInstance();
      Behavior tree =
          (Behavior) trees.load("bots.Tree" + program).getConstructor(type).newInstance(robot);
      while (tree.tick() == Status.RUNNING) {
        assertTrue(log.size() <= java.size(), batch.text(program));
      }
      if (!java.equals(log)) {
        differences.add("\nJava: %s\ntree: %s\n%s".formatted(java, log, batch.text(program)));
      }
    }
    return differences;
  }
}
