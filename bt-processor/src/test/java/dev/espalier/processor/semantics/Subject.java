package dev.espalier.processor.semantics;

import dev.espalier.annotations.Handover;
import dev.espalier.processor.harness.Compilation;
import dev.espalier.processor.oracle.Interpreter;
import dev.espalier.processor.oracle.Kind;
import dev.espalier.processor.oracle.RandomChoices;
import dev.espalier.processor.oracle.Spec;
import dev.espalier.processor.oracle.World;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.NanoClock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A tree in one handover order, and the class that was generated for it. */
record Subject(Spec spec, Handover order, Compilation build, String className) {
  /** Binds a tree, generated or interpreted, to its surroundings. */
  interface Engine {
    Behavior create(World world, NanoClock clock, long seed);
  }

  /** Compiles all trees in one run. For each tree, it gives one subject for each order. */
  static List<Subject> compile(List<Spec> trees) {
    Map<String, String> sources = new HashMap<>();
    for (int i = 0; i < trees.size(); i++) {
      sources.put("T" + i, BuilderSource.of("T" + i, trees.get(i)));
    }
    Compilation build = TreeClasses.compile(sources);
    List<Subject> subjects = new ArrayList<>();
    for (int i = 0; i < trees.size(); i++) {
      for (Handover order : Handover.values()) {
        subjects.add(
            new Subject(trees.get(i), order, build, BuilderSource.treeName("T" + i, order)));
      }
    }
    return subjects;
  }

  static Engine interpreted(Spec spec, Handover order) {
    return (world, clock, seed) ->
        new Interpreter(spec, order, world, clock, RandomChoices.seeded(seed));
  }

  Engine interpreted() {
    return interpreted(spec, order);
  }

  Engine generated() {
    Class<?> type = TreeClasses.load(build, className);
    boolean seeded = spec.holds(Kind::isRandom);
    return (world, clock, seed) ->
        seeded
            ? TreeClasses.create(type, new StubRobot(world), clock, seed)
            : TreeClasses.create(type, new StubRobot(world), clock);
  }

  int maxCallsPerTick() {
    try {
      return TreeClasses.load(build, className).getField("MAX_LEAF_CALLS_PER_TICK").getInt(null);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  String generatedSource() {
    return build.generated(TreeClasses.PACKAGE + "/" + className + ".java");
  }
}
