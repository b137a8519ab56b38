package dev.espalier.processor.oracle;

import dev.espalier.runtime.Status;

/** Everything outside a tree. Any of its methods may throw, or request a halt. */
public interface World {
  /** A count or a length that is read from the robot lies below this. */
  int COUNTS = 4;

  /** A time that is read from the robot is a reading below this, less one, in milliseconds. */
  int TIMES = 6;

  /** A condition, or the test of waitUntil, when or until. */
  boolean test(String name);

  /** An instant action, or that of onEnd. */
  boolean act(String name);

  /** A long action, the poll of a future, or the tick of a nested behavior. */
  Status work(String name);

  void signal(String name, Signal signal);

  /** Comes before each call and hook of an action that is given the item of a loop. */
  void item(String name, int item);

  /** A value of the robot, from 0 up to the bound. A tree may read it more often than it must. */
  int read(String name, int bound);

  /** A list keeps its size. Lists that change have a test of their own. */
  static int listSize(String name) {
    return Math.floorMod(name.hashCode(), COUNTS);
  }

  /** The item at an index of a list with this size. */
  static int listItem(int size, int index) {
    return 10 * size + index;
  }
}
