package dev.espalier.testkit.internal.twin;

import dev.espalier.runtime.Children;
import dev.espalier.runtime.support.Inspectable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** All that decides what a twin's generated code will do next. */
public final class TreeState implements Inspectable.Visitor {
  /** A timer that is running, in nanoseconds. */
  public record Countdown(int node, long length, long elapsed) {}

  /** Two twins with equal values and timers do the same from now on, given the same answers. */
  final List<Object> values = new ArrayList<>();

  /** Those that have yet to run out. */
  final List<Countdown> timers = new ArrayList<>();

  private final long nowNanos;
  private final BitSet running;

  TreeState(Inspectable tree, long nowNanos, BitSet running) {
    this.nowNanos = nowNanos;
    this.running = running;
    values.add(running);
    tree.inspect(this);
  }

  /** What cannot be looked into, such as the dice, is equal only to itself. */
  @Override
  public void value(Object value) {
    values.add(
        value instanceof Children children
            ? IntStream.range(0, children.size())
                .mapToObj(children::get)
                .map(child -> List.of(child.isRunning(), child.wasSkipped()))
                .toList()
            : String.valueOf(value));
  }

  @Override
  public void timer(int node, boolean isKept, long sinceNanos, long lengthNanos) {
    boolean matters = isKept || running.get(node);
    values.add(matters ? lengthNanos : -1);
    if (matters && nowNanos - sinceNanos < lengthNanos && lengthNanos != Long.MAX_VALUE) {
      timers.add(new Countdown(node, lengthNanos, nowNanos - sinceNanos));
    }
  }
}
