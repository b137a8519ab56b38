package dev.espalier.processor.meaning;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.runtime.Status;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the proof of conditions accepts is really run. */
class RandomBodiesTest {
  private static final int BODIES = 800;
  private static final int RUNS = 400;

  static IntStream seeds() {
    return OneLinePrograms.seeds(2);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aProvedConditionNeverReturnsRunning(int seed) throws ReflectiveOperationException {
    OneLinePrograms batch = new RandomBodies(seed).batch(BODIES);
    Set<Integer> running = running(batch);
    Map<Integer, String> refusals = new TreeMap<>();

    batch.keepAccepted(refusals);

    assertEquals(
        List.of(), running.stream().filter(batch.programs::containsKey).map(batch::text).toList());
    assertEquals(
        List.of(),
        refusals.values().stream().filter(error -> !error.startsWith("[Condition")).toList());
    assertTrue(batch.programs.size() > BODIES / 6, batch.programs.size() + " were proved");
    assertTrue(running.size() > BODIES / 6, running.size() + " returned RUNNING");
  }

  /** The proof is shown each body as one that forgot that cases fall through would see it. */
  @Test
  void theRunsCatchAPlantedFault() throws ReflectiveOperationException {
    OneLinePrograms batch = new RandomBodies(1).batch(BODIES);
    Set<Integer> running = running(batch);
    batch.programs.replaceAll(
        (program, lines) ->
            Map.of(
                RandomBodies.HOME,
                batch.text(program).replaceAll("; +case (\\p{Upper}+):", "; break; case $1:")));
    batch.keepValid();

    batch.keepAccepted(new HashMap<>());

    assertTrue(running.stream().anyMatch(batch.programs::containsKey));
  }

  /** The bodies that returned RUNNING in some run. */
  private static Set<Integer> running(OneLinePrograms batch) throws ReflectiveOperationException {
    Class<?> type = batch.keepValid().load(RandomBodies.HOME);
    Object sensor = type.getConstructor().newInstance();
    Set<Integer> running = new TreeSet<>();
    for (int program : batch.programs.keySet()) {
      Method condition = type.getMethod("test" + program);
      for (int run = 0; run < RUNS; run++) {
        try {
          if (condition.invoke(sensor) == Status.RUNNING) {
            running.add(program);
          }
        } catch (InvocationTargetException thrown) {
          assertInstanceOf(IllegalStateException.class, thrown.getCause(), batch.text(program));
        }
      }
    }
    return running;
  }
}
