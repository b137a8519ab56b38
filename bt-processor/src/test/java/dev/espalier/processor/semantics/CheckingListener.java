package dev.espalier.processor.semantics;

import dev.espalier.runtime.Outline;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TracedBehavior;
import dev.espalier.runtime.TreeListener;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/** Holds the events of a traced tree to the promises of {@link TreeListener}. */
final class CheckingListener implements TreeListener {
  private final TracedBehavior tree;
  private final Outline outline;
  private final Consumer<String> complaints;
  private final BitSet active = new BitSet();
  private final StringBuilder history = new StringBuilder();
  private boolean inTick;
  private boolean mustStop;

  CheckingListener(TracedBehavior tree, Consumer<String> complaints) {
    this.tree = tree;
    this.complaints = complaints;
    outline = tree.outline();
  }

  @Override
  public void tickBegan(long nanos) {
    history.append("\ntick:");
    require(!inTick && !mustStop, "the last tick never settled");
    inTick = true;
  }

  @Override
  public void started(int node) {
    note("started", node);
    require(!active.get(node), "it had started already");
    require(node == outline.root() || active.get(outline.parent(node)), "its parent is idle");
    active.set(node);
  }

  @Override
  public void returned(int node, Status status) {
    if (status == Status.RUNNING) {
      note("RUNNING", node);
      require(active.get(node), "it has not started");
    } else {
      ended(status.name(), node);
    }
  }

  @Override
  public void skipped(int node) {
    ended("skipped", node);
  }

  @Override
  public void halted(int node) {
    ended("halted", node);
  }

  @Override
  public void threw(int node, Throwable thrown) {
    caught(node, thrown);
    mustStop = true;
  }

  @Override
  public void caught(int node, Throwable thrown) {
    note("threw", node);
    require(active.get(node), "it has not started");
    // The message begins with the name of the leaf, which the tree passes as an argument.
    String leaf = thrown.getMessage().replaceFirst("(?<=\\d)\\D.*", "");
    boolean fits =
        switch (leaf.charAt(0)) {
          case 'b' -> outline.name(node).equals("nested");
          case 'n' -> outline.kind(node).equals("control") || outline.detail(node).equals(leaf);
          default -> List.of(outline.detail(node).split(", ")).contains(leaf);
        };
    require(fits, "it was " + leaf);
  }

  @Override
  public void settled() {
    history.append(" settled");
    require(!(mustStop || !inTick) || active.isEmpty(), active + " were never halted");
    for (int node = 0; node < outline.size(); node++) {
      require(active.get(node) == tree.isRunning(node), "isRunning is wrong about " + node);
    }
    inTick = false;
    mustStop = false;
  }

  private void ended(String how, int node) {
    note(how, node);
    require(active.get(node), "it has not started");
    for (int child : outline.children(node)) {
      require(!active.get(child), "its child " + child + " has not ended");
    }
    active.clear(node);
  }

  private void note(String event, int node) {
    history.append(' ').append(event).append('(').append(node).append(')');
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      complaints.accept(outline + "" + history + "\nbut " + otherwise);
    }
  }
}
