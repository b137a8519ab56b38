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
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A sketch as a generated class and as gdx-ai's tasks, over the same leaves. */
public final class Contenders {
  private final Sketch sketch;
  private final ClassLoader classes;

  private Contenders(Sketch sketch, Path folder) throws IOException {
    this.sketch = sketch;
    classes = Jdk.loader(folder);
  }

  /** The sketches that are timed. */
  enum Shape {
    RANDOM,
    RESUMING;

    Sketch of(int size) {
      return this == RANDOM ? Grower.grow(size, SuiteRun.seed()) : Sketch.resuming(size);
    }
  }

  /** Prepares a folder for {@link #of}. */
  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Sketch sketch = Shape.valueOf(args[1]).of(Integer.parseInt(args[2]));
    compile(sketch, Path.of(args[0])).requireAgreement(Senses.stream(SuiteRun.seed()));
  }

  static Contenders of(Shape shape, int size) throws IOException {
    return new Contenders(shape.of(size), SuiteRun.prepared(Contenders.class, shape, size));
  }

  /** The folder with the sources and classes of the run's random tree of this size. */
  static Path randomTree(int nodes) throws IOException {
    return SuiteRun.prepared(Contenders.class, Shape.RANDOM, nodes);
  }

  /** Writes what a user would: the leaves and the tree. */
  static List<Path> write(Sketch sketch, Path folder) throws IOException {
    return List.of(
        Files.writeString(folder.resolve("Agent.java"), AgentSource.agent(leaf -> "")),
        Files.writeString(folder.resolve("Plan.java"), BuilderSource.of(sketch, "")));
  }

  static Contenders compile(Sketch sketch, Path folder) throws IOException {
    List<Path> sources = new ArrayList<>(write(sketch, folder));
    sources.add(Files.writeString(folder.resolve("LoggedAgent.java"), AgentSource.loggedAgent()));
    sources.add(Files.writeString(folder.resolve("Tasks.java"), AgentSource.tasks()));
    Jdk.compile(folder, sources);
    return new Contenders(sketch, folder);
  }

  Senses newAgent() throws ReflectiveOperationException {
    return (Senses) make("Agent");
  }

  Behavior generated(Senses agent) throws ReflectiveOperationException {
    return (Behavior)
        classes
            .loadClass(BuilderSource.GENERATED)
            .getConstructor(classes.loadClass("Agent"))
            .newInstance(agent);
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
   * Throws unless both call the same leaves in the same order, and the same halt hooks, in every
   * tick of two laps. The place of the halts within a tick differs, and is not compared.
   *
   * @return the leaves and hooks that were called
   */
  Set<String> requireAgreement(Senses[] stream) throws ReflectiveOperationException {
    Senses ours = (Senses) make("LoggedAgent");
    Senses theirs = (Senses) make("LoggedAgent");
    Behavior generated = generated(ours);
    BehaviorTree<Senses> gdxAi = gdxAi(theirs);
    Set<String> called = new HashSet<>();
    for (int tick = 0; tick < 2 * stream.length; tick++) {
      ours.see(stream[tick % stream.length]);
      theirs.see(ours);
      generated.tick();
      gdxAi.step();
      List<String> expected = takeCalls(ours);
      List<String> actual = takeCalls(theirs);
      if (!expected.equals(actual)) {
        throw new IllegalStateException(
            "In tick %d generated code called %s, and gdx-ai %s."
                .formatted(tick, expected, actual));
      }
      called.addAll(expected);
    }
    return called;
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
