package dev.espalier.processor.semantics;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.espalier.annotations.Handover;
import dev.espalier.processor.oracle.Interpreter;
import dev.espalier.processor.oracle.Kind;
import dev.espalier.processor.oracle.RandomChoices;
import dev.espalier.processor.oracle.RandomTrees;
import dev.espalier.processor.oracle.Spec;
import dev.espalier.processor.oracle.World;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.NanoClock;
import dev.espalier.runtime.Status;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** What a search over the interpreter's states relies on. */
class InterpreterStateTest {
  @Test
  void aRestoredStateCarriesOnAsTheOriginalDoes() {
    RandomTrees random = new RandomTrees(7, EnumSet.allOf(Kind.class));
    for (int seed = 0; seed < 300; seed++) {
      Spec spec = random.tree(14);
      Scenario scenario = new Scenario(seed, 25);
      assertEquals(
          scenario.play(Subject.interpreted(spec, Handover.HALT_FIRST)).lines(),
          scenario.play((world, clock, dice) -> new Relay(spec, world, clock, dice)).lines(),
          spec::toString);
    }
  }

  @Test
  void statesRepeatWhateverTheClockSays() {
    Run run =
        new Run(
            Subject.interpreted(
                Spec.parse("repeatForever[sequence[sleep(2), cooldown(1)[i1]]]"),
                Handover.HALT_FIRST),
            (name, mayRun, step, event) -> Status.SUCCESS,
            0,
            0);
    Set<Interpreter.State> states = new HashSet<>();
    for (int tick = 0; tick < 100; tick++) {
      run.step(Run.TICK);
      run.clock.advanceMillis(1);
      states.add(((Interpreter) run.tree).state());
    }

    // Asleep with 2 ms left, for the first time or in a cooldown, and with 1 ms left.
    assertEquals(3, states.size());
  }

  @Test
  void itTellsWhichActionsAreRunning() {
    Run run =
        new Run(
            Subject.interpreted(Spec.parse("parallel[a1, a2, delay(1)[a3]]"), Handover.HALT_FIRST),
            (name, mayRun, step, event) -> name.equals("a1") ? Status.SUCCESS : Status.RUNNING,
            0,
            0);
    run.step(Run.TICK);

    assertEquals(List.of(Spec.parse("a2")), ((Interpreter) run.tree).runningActions());
  }

  @Test
  void aTreeIsReadBackFromItsText() {
    Spec spec = new RandomTrees(1, EnumSet.allOf(Kind.class)).tree(1000);

    assertEquals(spec, Spec.parse(spec.toString()));
  }

  /** Hands its state to a new interpreter after every tick. */
  private static final class Relay implements Behavior {
    private final Supplier<Interpreter> fresh;
    private final NanoClock clock;
    private Interpreter current;
    private long now;
    private Status status = Status.FAILURE;

    Relay(Spec spec, World world, NanoClock clock, long seed) {
      RandomChoices choices = RandomChoices.seeded(seed);
      this.clock = clock;
      fresh = () -> new Interpreter(spec, Handover.HALT_FIRST, world, () -> now, choices);
      current = fresh.get();
    }

    @Override
    public Status tick() {
      now = clock.nanoTime();
      status = current.tick();
      Interpreter.State state = current.state();
      current = fresh.get();
      current.restore(state);
      return status;
    }

    @Override
    public Status status() {
      return status;
    }

    @Override
    public void halt() {
      current.halt();
      status = status == Status.RUNNING ? Status.FAILURE : status;
    }

    @Override
    public void requestHalt() {
      halt();
    }

    @Override
    public void reset() {
      status = Status.FAILURE;
      current.reset();
    }
  }
}
