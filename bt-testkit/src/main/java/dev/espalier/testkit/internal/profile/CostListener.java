package dev.espalier.testkit.internal.profile;

import com.sun.management.ThreadMXBean;
import dev.espalier.compiler.NodeInfo;
import dev.espalier.compiler.StoredTree;
import dev.espalier.runtime.NanoClock;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TreeListener;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;

/**
 * Charges the time and the bytes between two events of a traced tree to the node whose code ran
 * there. Its own work between them is left out.
 */
public final class CostListener implements TreeListener {
  public static final long NEVER = -1;

  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  public final StoredTree tree;

  /** By node: the slowest call, with the hooks that ran in it. */
  public final long[] callNanos;

  /** By node: the slowest halt. */
  public final long[] haltNanos;

  /** What each node allocated, and the first tick in which it did. */
  public static final class Garbage {
    public final long[] bytes;
    public final long[] firstTick;

    Garbage(int nodes) {
      bytes = new long[nodes];
      firstTick = new long[nodes];
    }
  }

  public final Garbage inCalls;
  public final Garbage inHalts;

  /** A throwable has to be allocated, so this is held against nobody. */
  private final Garbage inThrows;

  public long ticks;
  public long slowestTickNanos;

  /** The most that one tick spent outside leaves. */
  public long treeNanos;

  private final List<NodeInfo> nodes;
  private final NanoClock stopwatch;
  private final long[] pending;
  private boolean open;
  private long tickNanos;
  private long tickTreeNanos;
  private long sinceNanos;
  private long sinceBytes;

  public CostListener(StoredTree tree, NanoClock stopwatch) {
    this.tree = tree;
    this.stopwatch = stopwatch;
    nodes = tree.root().subtree();
    callNanos = new long[nodes.size()];
    haltNanos = new long[nodes.size()];
    inCalls = new Garbage(nodes.size());
    inHalts = new Garbage(nodes.size());
    inThrows = new Garbage(nodes.size());
    pending = new long[nodes.size()];
    Arrays.fill(callNanos, NEVER);
    Arrays.fill(haltNanos, NEVER);
  }

  public static boolean countsBytes() {
    return THREADS.isThreadAllocatedMemorySupported() && THREADS.isThreadAllocatedMemoryEnabled();
  }

  /** The tree is called; from inside one of its own leaves, that changes nothing. */
  public void resume() {
    if (!open) {
      open = true;
      restart();
    }
  }

  @Override
  public void tickBegan(long nanos) {
    ticks++;
  }

  @Override
  public void started(int node) {
    NodeInfo parent = nodes.get(node).parent();
    charge(parent == null ? node : parent.number(), inCalls);
    restart();
  }

  @Override
  public void returned(int node, Status status) {
    charge(node, inCalls);
    // An onEnd calls nothing until it ends.
    if (status != Status.RUNNING || !nodes.get(node).kind().isEndAction()) {
      record(node, callNanos);
    }
    pending[node] = 0;
    restart();
  }

  @Override
  public void skipped(int node) {
    returned(node, Status.SUCCESS);
  }

  @Override
  public void halted(int node) {
    charge(node, inHalts);
    record(node, haltNanos);
    restart();
  }

  @Override
  public void caught(int node, Throwable thrown) {
    threw(node, thrown);
  }

  @Override
  public void threw(int node, Throwable thrown) {
    charge(node, inThrows);
    record(node, callNanos);
    restart();
  }

  @Override
  public void settled() {
    slowestTickNanos = Math.max(slowestTickNanos, tickNanos);
    treeNanos = Math.max(treeNanos, tickTreeNanos);
    tickNanos = 0;
    tickTreeNanos = 0;
    open = false;
  }

  private void charge(int node, Garbage account) {
    long nanos = stopwatch.nanoTime() - sinceNanos;
    long bytes = THREADS.getCurrentThreadAllocatedBytes() - sinceBytes;
    if (bytes > 0 && account.bytes[node] == 0) {
      account.firstTick[node] = ticks;
    }
    account.bytes[node] += bytes;
    tickNanos += nanos;
    if (nodes.get(node).callsLeaf()) {
      pending[node] += nanos;
    } else {
      tickTreeNanos += nanos;
    }
  }

  private void record(int node, long[] slowest) {
    slowest[node] = Math.max(slowest[node], pending[node]);
    pending[node] = 0;
  }

  private void restart() {
    sinceBytes = THREADS.getCurrentThreadAllocatedBytes();
    sinceNanos = stopwatch.nanoTime();
  }
}
