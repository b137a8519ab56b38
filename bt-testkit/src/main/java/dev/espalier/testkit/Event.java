package dev.espalier.testkit;

import dev.espalier.testkit.internal.twin.TraceEvent.What;

/** Something that can happen to a node or a label, for {@link Tick#assertOrder}. */
public final class Event {
  final What what;
  final String name;

  private Event(What what, String name) {
    this.what = what;
    this.name = name;
  }

  /** It starts. */
  public static Event start(String name) {
    return new Event(What.START, name);
  }

  /** It is halted. */
  public static Event halt(String name) {
    return new Event(What.HALT, name);
  }

  /** It succeeds. */
  public static Event success(String name) {
    return new Event(What.SUCCESS, name);
  }

  /** It fails. */
  public static Event failure(String name) {
    return new Event(What.FAILURE, name);
  }

  @Override
  public String toString() {
    return what.word() + " " + name;
  }
}
