package dev.espalier.processor.oracle;

import dev.espalier.annotations.Handover;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.NanoClock;
import dev.espalier.runtime.Status;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * Walks a tree by the rules of docs/nodes.md. It is the oracle for generated code, so it shares
 * nothing with the processor and is written to be plainly right, not fast.
 */
public final class Interpreter implements Behavior {
  /**
   * All that a tree remembers between ticks, as a key. Timers hold the time that is left, so it
   * does not depend on the clock's reading.
   */
  public static final class State {
    private final long[] words;

    private State(long[] words) {
      this.words = words;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof State state && Arrays.equals(words, state.words);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(words);
    }
  }

  /** Unwinds the tick once a request to halt is seen. */
  static final class Abandoned extends RuntimeException {
    private static final long serialVersionUID = 1;

    Abandoned() {
      super(null, null, false, false);
    }
  }

  final World world;
  final RandomChoices choices;
  final Handover handover;

  /** Parents first. */
  final List<Node> nodes = new ArrayList<>();

  boolean haltRequested;

  /** Whether the halt under way follows a throw. */
  boolean aborting;

  /** The names of the actions that use one resource. */
  Set<String> users = Set.of();

  /** How many halts are under way. */
  int halts;

  private final NanoClock clock;
  private final Node root;
  private final int stateWords;
  private long lastTickNanos;
  private boolean busy;
  private Status status = Status.FAILURE;

  public Interpreter(
      Spec tree, Handover handover, World world, NanoClock clock, RandomChoices choices) {
    this.handover = handover;
    this.world = world;
    this.clock = clock;
    this.choices = choices;
    root = new Node(this, tree, null);
    stateWords = nodes.stream().mapToInt(Node::stateWords).sum();
  }

  /** The state between two ticks. It leaves out {@link #status}, on which nothing depends. */
  public State state() {
    LongBuffer words = LongBuffer.allocate(stateWords);
    nodes.forEach(node -> node.save(words));
    return new State(words.array());
  }

  /** Goes back to a state of this tree, as of the clock's present reading. No hook runs. */
  public void restore(State state) {
    LongBuffer words = LongBuffer.wrap(state.words);
    nodes.forEach(node -> node.load(words));
    lastTickNanos = clock.nanoTime();
  }

  /** Declares that these actions use one resource. */
  public void shareResource(Set<String> actions) {
    users = actions;
  }

  /** Whether a halt is making the present call. */
  public boolean isHalting() {
    return halts > 0;
  }

  /** The long actions that are running, first to last. */
  public List<Spec> runningActions() {
    return nodes.stream()
        .filter(node -> node.active && !node.takesOver && node.kind.isLongAction())
        .map(node -> node.spec)
        .toList();
  }

  @Override
  public Status tick() {
    guarded(
        () -> {
          passTime();
          try {
            status = root.tick().status();
            checkRequest();
          } catch (Abandoned abandoned) {
            status = Status.FAILURE;
            haltAll();
          }
        });
    return status;
  }

  @Override
  public Status status() {
    return status;
  }

  @Override
  public void halt() {
    guarded(this::haltAll);
    if (status == Status.RUNNING) {
      status = Status.FAILURE;
    }
  }

  @Override
  public void requestHalt() {
    if (busy) {
      haltRequested = true;
    } else {
      halt();
    }
  }

  @Override
  public void reset() {
    try {
      halt();
    } finally {
      status = Status.FAILURE;
      nodes.forEach(Node::forget);
    }
  }

  /** Gives up the tick if a halt has been requested. */
  void checkRequest() {
    if (haltRequested) {
      throw new Abandoned();
    }
  }

  private void passTime() {
    long now = clock.nanoTime();
    long elapsed = now - lastTickNanos;
    lastTickNanos = now;
    nodes.forEach(node -> node.pass(elapsed));
  }

  private void haltAll() {
    root.halt();
    for (Node node : nodes) {
      if (node.kind == Kind.ROUND_ROBIN || node.kind == Kind.ROUND_ROBIN_NO_WRAP) {
        node.kept = 0;
      }
    }
  }

  private void guarded(Runnable step) {
    if (busy) {
      throw new IllegalStateException("The tree is busy");
    }
    busy = true;
    try {
      step.run();
    } catch (RuntimeException first) {
      status = Status.FAILURE;
      abort(first);
      throw first;
    } finally {
      busy = false;
      aborting = false;
      haltRequested = false;
    }
  }

  private void abort(RuntimeException first) {
    aborting = true;
    try {
      haltAll();
    } catch (RuntimeException later) {
      first.addSuppressed(later);
      abort(first);
    }
  }
}
