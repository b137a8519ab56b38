package dev.espalier.runtime.support;

import dev.espalier.runtime.NanoClock;
import dev.espalier.runtime.Outline;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TracedBehavior;
import dev.espalier.runtime.TreeListener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Turns the marks that a traced tree's code passes into events for its listeners. */
public abstract class TracedTree extends CompiledTree implements TracedBehavior {
  private static final byte IDLE = 0;

  /** It returned RUNNING. */
  private static final byte WAITING = 1;

  /** Its tick is under way. A halt that reaches it is its own, on its way to a result. */
  private static final byte TICKING = 2;

  /** A throw or a requested halt cut its tick short, so no state of the tree may tell of it. */
  private static final byte CUT_SHORT = 3;

  /** Added to {@link #current} for an action that may have yet to start. */
  private static final int BEFORE_START = 1 << 30;

  private final Outline outline;
  private final byte[] phases;

  /** The nodes that have marked their own start, which only actions and control nodes do. */
  private final boolean[] acts;

  private TreeListener[] listeners = {};

  /** The listener, if there is just one. A loop at each node would cost as much as it does. */
  private @Nullable TreeListener only;

  /**
   * The node whose code runs, to be blamed for a throw; or, inverted, its child that just returned.
   */
  private int current;

  /** No node below this number is cut short. */
  private int firstCutShort;

  private boolean unsettled;

  /**
   * Whether this tick has no listener, and nobody has asked about it yet. No node is then noted as
   * ticking, since those that are follow from {@link #current}.
   */
  private boolean lazy;

  /** For generated trees only. */
  protected TracedTree(Outline outline) {
    this.outline = outline;
    phases = new byte[outline.size()];
    acts = new boolean[outline.size()];
    firstCutShort = phases.length;
    current = outline.root();
  }

  /** What {@link #haltAll} is in a tree that is not traced. */
  protected abstract void stopNodes();

  @Override
  public final Outline outline() {
    return outline;
  }

  @Override
  public final void addListener(TreeListener listener) {
    TreeListener[] more = Arrays.copyOf(listeners, listeners.length + 1);
    more[listeners.length] = Objects.requireNonNull(listener, "listener");
    catchUp();
    only = listeners.length == 0 ? listener : null;
    listeners = more;
  }

  @Override
  public final boolean isRunning(int node) {
    catchUp();
    return phases[node] != IDLE;
  }

  @Override
  public final List<String> runningActions() {
    List<String> names = new ArrayList<>();
    for (int node = 0; node < phases.length; node++) {
      if (isRunning(node) && acts[node] && outline.children(node).length == 0) {
        names.add(outline.name(node));
      }
    }
    return names;
  }

  /** Comes before the root's tick. The clock is read only for a listener. */
  protected final void traceTick(NanoClock clock) {
    traceTick(listeners.length == 0 ? 0 : clock.nanoTime());
  }

  /** The same in a tree that has read the clock. */
  protected final void traceTick(long nanos) {
    unsettled = true;
    lazy = listeners.length == 0;
    for (TreeListener listener : listeners) {
      listener.tickBegan(nanos);
    }
  }

  /** What {@link #finish} is in a tree that is not traced. */
  protected final Status finishTraced(@Nullable Status steady) {
    Status result = changedAt == 0 ? steady : resumed(steady);
    lazy = false;
    if (!haltRequested) {
      settle();
    }
    return finish(result);
  }

  /** Comes before each tick of a node that marks its own start. */
  protected final void traceResume(int node) {
    current = node | BEFORE_START;
    if (!lazy) {
      noteTicking(node);
    }
  }

  /** That start. */
  protected final void traceStart(int node) {
    acts[node] = true;
    traceEnter(node);
  }

  /** Comes before each tick of any other node. */
  protected final void traceEnter(int node) {
    current = node;
    if (!lazy) {
      enter(node);
    }
  }

  /** Comes after each tick of a node that can run. A skip has no result. */
  protected final void traceExit(int node, @Nullable Status result) {
    phases[node] = result == Status.RUNNING ? WAITING : IDLE;
    traceAnswer(node, result);
  }

  /** Comes after each tick of any other node. */
  protected final void traceAnswer(int node, @Nullable Status result) {
    current = ~node;
    if (!lazy) {
      exit(node, result);
    }
  }

  private void noteTicking(int node) {
    if (phases[node] != IDLE) {
      phases[node] = TICKING;
    }
  }

  private void enter(int node) {
    boolean starts = phases[node] == IDLE;
    phases[node] = TICKING;
    if (starts && only != null) {
      only.started(node);
    } else if (starts) {
      for (TreeListener listener : listeners) {
        listener.started(node);
      }
    }
  }

  private void exit(int node, @Nullable Status result) {
    phases[node] = result == Status.RUNNING ? WAITING : IDLE;
    if (only != null) {
      tell(only, node, result);
    } else {
      for (TreeListener listener : listeners) {
        tell(listener, node, result);
      }
    }
  }

  /** Ends a lazy tick's laziness: notes the nodes whose ticks are under way. */
  private void catchUp() {
    if (lazy) {
      lazy = false;
      int node = current < 0 ? ~current : current & ~BEFORE_START;
      if (current == node) {
        phases[node] = TICKING;
      } else if (current >= 0) {
        noteTicking(node);
      }
      while (node != outline.root()) {
        node = outline.parent(node);
        phases[node] = TICKING;
      }
    }
  }

  private static void tell(TreeListener listener, int node, @Nullable Status result) {
    if (result == null) {
      listener.skipped(node);
    } else {
      listener.returned(node, result);
    }
  }

  /** Comes before a clean-up in a halt, and gives the node that was to blame until now. */
  protected final int traceCleanUp(int node) {
    catchUp();
    reportCutShortBelow(node);
    int before = current;
    current = node;
    return before;
  }

  /** Comes after that clean-up, which may have ticked a catch that a requested halt cut short. */
  protected final void traceCleanUpEnd(int node, int blamed) {
    if (haltRequested) {
      for (int below = firstBelow(node); below < node; below++) {
        if (phases[below] == TICKING) {
          halted(below);
        }
      }
    }
    current = blamed;
  }

  /** Comes after the clean-ups of a node that can run, whether it does or not. */
  protected final void traceHalt(int node) {
    if (phases[node] == WAITING || phases[node] == CUT_SHORT) {
      reportCutShortBelow(node);
      halted(node);
    }
  }

  /** Tells of a throw, and passes it on. Nothing may keep the halt that follows from running. */
  protected final Throwable traceThrow(Throwable thrown) {
    catchUp(); // The halt at the end of a tick has told of its own throw, and is over.
    if (busy) {
      blame(thrown, false);
    }
    return thrown;
  }

  private void blame(Throwable thrown, boolean isCaught) {
    // The root has no parent, and takes the blame itself.
    int blamed =
        current >= 0 ? current & ~BEFORE_START : Math.max(~current, outline.parent(~current));
    for (TreeListener listener : listeners) {
      try {
        if (isCaught) {
          listener.caught(blamed, thrown);
        } else {
          listener.threw(blamed, thrown);
        }
      } catch (Throwable later) {
        if (later != thrown) {
          thrown.addSuppressed(later);
        }
      }
    }
  }

  @Override
  protected final void haltAll() {
    unsettled |= !aborting;
    try {
      noteCutShort(0, phases.length);
      stopNodes();

      reportCutShortBelow(phases.length);
    } catch (Throwable thrown) {
      throw Faults.raise(Faults.unchecked(getClass(), traceThrow(thrown)));
    }
    current = outline.root();
    settle();
  }

  /** A node of the user's own may go on to another child, and leave this one cut short. */
  @Override
  final void noteRequest() {
    catchUp();
  }

  @Override
  final void haltAfter(Throwable caught, int child, int node) {
    catchUp();
    blame(caught, true);
    // A halt that is under way around this one has yet to report the nodes that it has noted.
    int outer = firstCutShort;
    firstCutShort = firstBelow(node);
    try {
      noteCutShort(firstCutShort, node);
      haltChild(child);
      reportCutShortBelow(node);
    } finally {
      firstCutShort = Math.min(outer, firstCutShort < node ? firstCutShort : phases.length);
    }
    current = node;
  }

  /** The lowest number in a node's subtree. */
  private int firstBelow(int node) {
    int first = node;
    while (first > 0 && outline.parent(first - 1) <= node) {
      first--;
    }
    return first;
  }

  private void noteCutShort(int from, int end) {
    for (int node = from; node < end; node++) {
      if (phases[node] == TICKING) {
        phases[node] = CUT_SHORT;
        firstCutShort = Math.min(firstCutShort, node);
      }
    }
  }

  /** A halt goes through the nodes by their numbers, so it is done with these. */
  private void reportCutShortBelow(int node) {
    while (firstCutShort < node) {
      int earlier = firstCutShort++;
      if (phases[earlier] == CUT_SHORT) {
        halted(earlier);
      }
    }
  }

  private void halted(int node) {
    phases[node] = IDLE;
    unsettled = true;
    for (TreeListener listener : listeners) {
      listener.halted(node);
    }
  }

  private void settle() {
    if (unsettled) {
      unsettled = false;
      for (TreeListener listener : listeners) {
        listener.settled();
      }
    }
  }
}
