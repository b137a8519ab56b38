package dev.espalier.benchmarks.synthetic;

import com.badlogic.gdx.ai.btree.BehaviorTree;
import com.badlogic.gdx.ai.btree.Task;
import com.badlogic.gdx.ai.btree.branch.Parallel;
import com.badlogic.gdx.ai.btree.branch.Selector;
import com.badlogic.gdx.ai.btree.branch.Sequence;
import com.badlogic.gdx.ai.btree.decorator.AlwaysSucceed;
import com.badlogic.gdx.ai.btree.decorator.Invert;
import com.badlogic.gdx.utils.Array;
import dev.espalier.benchmarks.support.Gdx;
import dev.espalier.benchmarks.support.Jdk;
import dev.espalier.benchmarks.support.SuiteRun;
import dev.espalier.benchmarks.synthetic.Sketch.Form;
import dev.espalier.runtime.Behavior;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A sketch as a generated class and as gdx-ai's tasks, over the same leaves. */
public final class Contenders {
  private final Shape shape;
  private final Sketch sketch;
  private final ClassLoader classes;

  private Contenders(Shape shape, Sketch sketch, Path folder) throws IOException {
    this.shape = shape;
    this.sketch = sketch;
    classes = Jdk.loader(folder);
  }

  /** The sketches that are timed. */
  enum Shape {
    RANDOM,
    RESUMING,
    PRIORITIES,
    PRIORITIES_WITH_HOOKS;

    Sketch of(int size) {
      return of(size, SuiteRun.seed());
    }

    Sketch of(int size, long seed) {
      return switch (this) {
        case RANDOM -> Grower.grow(size, seed);
        case RESUMING -> Sketch.resuming(size);
        case PRIORITIES, PRIORITIES_WITH_HOOKS -> Grower.priorityTree(size, seed);
      };
    }

    boolean hasHooks() {
      return this != PRIORITIES;
    }

    boolean isWrittenByHand() {
      return this == PRIORITIES || this == PRIORITIES_WITH_HOOKS;
    }
  }

  /** Prepares a folder for {@link #of}. */
  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Shape shape = Shape.valueOf(args[1]);
    compile(shape, shape.of(Integer.parseInt(args[2])), Path.of(args[0]))
        .requireAgreement(Senses.stream(SuiteRun.seed()));
  }

  static Contenders of(Shape shape, int size) throws IOException {
    return new Contenders(shape, shape.of(size), SuiteRun.prepared(Contenders.class, shape, size));
  }

  /** The folder with the sources and classes of the run's random tree of this size. */
  static Path randomTree(int nodes) throws IOException {
    return SuiteRun.prepared(Contenders.class, Shape.RANDOM, nodes);
  }

  /** Writes what a user would: the leaves and the tree. */
  static List<Path> write(Sketch sketch, boolean hooks, Path folder) throws IOException {
    return List.of(
        Files.writeString(folder.resolve("Agent.java"), AgentSource.agent(leaf -> "", hooks)),
        Files.writeString(folder.resolve("Plan.java"), BuilderSource.of(sketch, "")));
  }

  static Contenders compile(Shape shape, Sketch sketch, Path folder) throws IOException {
    List<Path> sources = new ArrayList<>(write(sketch, shape.hasHooks(), folder));
    sources.add(
        Files.writeString(
            folder.resolve("LoggedAgent.java"), AgentSource.loggedAgent(shape.hasHooks())));
    sources.add(
        Files.writeString(folder.resolve("Tasks.java"), AgentSource.tasks(shape.hasHooks())));
    if (shape.isWrittenByHand()) {
      sources.add(
          Files.writeString(
              folder.resolve(CursorSource.CLASS + ".java"),
              CursorSource.of(sketch, shape.hasHooks())));
    }
    Jdk.compile(folder, sources);
    return new Contenders(shape, sketch, folder);
  }

  Senses newAgent() throws ReflectiveOperationException {
    return (Senses) make("Agent");
  }

  Behavior generated(Senses agent) throws ReflectiveOperationException {
    return behavior(BuilderSource.GENERATED, agent);
  }

  Behavior byHand(Senses agent) throws ReflectiveOperationException {
    return behavior(CursorSource.CLASS, agent);
  }

  private Behavior behavior(String className, Senses agent) throws ReflectiveOperationException {
    return (Behavior)
        classes.loadClass(className).getConstructor(classes.loadClass("Agent")).newInstance(agent);
  }

  BehaviorTree<Senses> gdxAi(Senses agent) throws ReflectiveOperationException {
    return new BehaviorTree<>(task(sketch), agent);
  }

  @SuppressWarnings("unchecked") // The leaves are tasks of an Agent, and are given no other Senses.
  private Task<Senses> task(Sketch node) throws ReflectiveOperationException {
    Array<Task<Senses>> children = new Array<>(node.children().size());
    for (Sketch child : node.children()) {
      boolean isBranch =
          node.form() == Form.PRIORITIES && children.size < node.children().size() - 1;
      children.add(
          isBranch
              ? Gdx.guarded(task(child.children().get(0)), task(child.children().get(1)))
              : task(child));
    }
    return switch (node.form()) {
      case EVENT, READY, SET, MOVE, ATTEMPT -> (Task<Senses>) make("Tasks$" + node.method());
      case SEQUENCE -> new Sequence<>(children);
      case FALLBACK -> new Selector<>(children);
      case GUARDED ->
          new Gdx.Priorities<>(Gdx.tasks(Gdx.guarded(children.get(0), children.get(1))));
      case PRIORITIES -> new Gdx.Priorities<>(children);
      case JOIN -> new Gdx.Join<>(children);
      case PARALLEL -> new Parallel<>(children);
      case INVERT -> new Invert<>(children.first());
      case FORCE_SUCCESS -> new AlwaysSucceed<>(children.first());
    };
  }

  private Object make(String className) throws ReflectiveOperationException {
    return classes.loadClass(className).getConstructor().newInstance();
  }

  /**
   * Throws unless all call the same leaves in the same order, and the same halt hooks, in every
   * tick of two laps. The place of the halts within a tick differs, and is not compared.
   *
   * @return the leaves and hooks that were called
   */
  Set<String> requireAgreement(Senses[] stream) throws ReflectiveOperationException {
    Senses theirs = (Senses) make("LoggedAgent");
    List<List<String>> expected = calls(stream, theirs, gdxAi(theirs)::step);
    Senses ours = (Senses) make("LoggedAgent");
    requireSame("generated code", calls(stream, ours, generated(ours)::tick), expected);
    if (shape.isWrittenByHand()) {
      requireSame("the hand-written tree", calls(stream, ours, byHand(ours)::tick), expected);
    }
    return expected.stream().flatMap(List::stream).collect(Collectors.toSet());
  }

  private static List<List<String>> calls(Senses[] stream, Senses agent, Runnable tree) {
    List<List<String>> calls = new ArrayList<>();
    for (int tick = 0; tick < 2 * stream.length; tick++) {
      agent.see(stream[tick % stream.length]);
      tree.run();
      calls.add(takeCalls(agent));
    }
    return calls;
  }

  private static void requireSame(
      String contender, List<List<String>> actual, List<List<String>> expected) {
    for (int tick = 0; tick < expected.size(); tick++) {
      if (!actual.get(tick).equals(expected.get(tick))) {
        throw new IllegalStateException(
            "In tick %d %s called %s, and gdx-ai %s."
                .formatted(tick, contender, actual.get(tick), expected.get(tick)));
      }
    }
  }

  @SuppressWarnings("unchecked") // See AgentSource.loggedAgent.
  private static List<String> takeCalls(Senses agent) {
    List<String> log = ((Supplier<List<String>>) agent).get();
    List<String> calls = new ArrayList<>(log);
    calls.sort(Comparator.comparing(call -> call.startsWith("halt") ? call : ""));
    log.clear();
    return calls;
  }
}
