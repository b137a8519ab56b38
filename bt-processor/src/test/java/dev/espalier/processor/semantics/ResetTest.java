package dev.espalier.processor.semantics;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.espalier.processor.oracle.Kind;
import dev.espalier.processor.oracle.RandomTrees;
import dev.espalier.processor.oracle.Signal;
import dev.espalier.processor.oracle.Spec;
import dev.espalier.processor.oracle.World;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.Status;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** After a reset, a tree does what a new one does. */
class ResetTest {
  @Test
  void aResetWithASeedGivesTheRunOfANewTreeWithThatSeed() {
    RandomTrees random = new RandomTrees(12, EnumSet.allOf(Kind.class));
    List<Spec> trees = Stream.generate(() -> random.tree(25)).limit(60).toList();
    for (Subject subject : Subject.compile(trees)) {
      Class<?> type = TreeClasses.load(subject.build(), subject.className());
      Scripted used = new Scripted(type, 1);
      used.run(40);
      used.tree.reset(7);
      assertEquals(Status.FAILURE, used.tree.status());

      assertEquals(new Scripted(type, 7).run(60), used.run(60), subject.spec()::toString);
    }
  }

  /** A tree in a world that begins again with each run. */
  private static final class Scripted implements World {
    final Behavior tree;
    private final ManualClock clock = new ManualClock();
    private final List<String> log = new ArrayList<>();
    private SplittableRandom random;

    Scripted(Class<?> type, long seed) {
      boolean isRandom = type.getConstructors().length > 2;
      tree =
          isRandom
              ? TreeClasses.create(type, new StubRobot(this), clock, seed)
              : TreeClasses.create(type, new StubRobot(this), clock);
    }

    List<String> run(int ticks) {
      log.clear();
      random = new SplittableRandom(ticks);
      for (int tick = 0; tick < ticks; tick++) {
        log.add(tree.tick().name());
        clock.advanceMillis(1);
      }
      return List.copyOf(log);
    }

    @Override
    public boolean test(String name) {
      return read(name, 2) == 0;
    }

    @Override
    public boolean act(String name) {
      return test(name);
    }

    @Override
    public Status work(String name) {
      return Status.values()[read(name, 3)];
    }

    @Override
    public void signal(String name, Signal signal) {
      log.add(name + signal.mark);
    }

    @Override
    public void item(String name, int item) {
      log.add(name + item);
    }

    @Override
    public int read(String name, int bound) {
      log.add(name);
      return random.nextInt(bound);
    }
  }
}
