package dev.espalier.processor.contracts;

import dev.espalier.runtime.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;

/**
 * The world of {@link RandomWorldsTest}, which notes each promise that a run breaks. Actions tell
 * it their places: for each level of the tree, a letter for the node's kind and the child's
 * position.
 */
public final class MonitoredWorld {
  private record Activity(String place, Object resource, boolean isLong) {}

  public final Set<String> broken = new TreeSet<>();

  public int takeovers;
  private final SplittableRandom random;
  private final Map<String, Activity> running = new HashMap<>();
  private final List<Activity> startedInTick = new ArrayList<>();
  private final Set<String> runningBefore = new HashSet<>();
  private final Set<Object> foundClear = new HashSet<>();

  MonitoredWorld(long seed) {
    random = new SplittableRandom(seed);
  }

  public void beginTick() {
    startedInTick.clear();
    foundClear.clear();
    runningBefore.clear();
    runningBefore.addAll(running.keySet());
  }

  public boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  public Status result() {
    return chance(60) ? Status.RUNNING : chance(50) ? Status.SUCCESS : Status.FAILURE;
  }

  /** A guard of this object is asked. */
  public boolean asked(Object part, boolean isClear) {
    if (isClear) {
      foundClear.add(part);
    }
    return isClear;
  }

  /** An action that has a guard of this object is called. */
  public void called(Object part) {
    note(!foundClear.contains(part), "called on an object whose guard was not asked");
  }

  /** The resource is null if the action declares none. */
  public void start(String place, Object resource, boolean guardHolds, boolean isLong) {

    note(!guardHolds, "started against its guard");
    note(
        resource != null
            && running.values().stream().anyMatch(other -> resource.equals(other.resource)),
        "two users of a resource");
    Activity activity = new Activity(place, resource, isLong);
    startedInTick.add(activity);
    if (isLong) {
      running.put(place, activity);
    }
  }

  public void halt(String place) {
    Activity halted = running.get(place);
    if (runningBefore.remove(place)) {
      takeovers++;
      note(
          startedInTick.stream()
              .anyMatch(action -> mayClash(action, halted) && takesOver(action, halted)),
          "clean-up after the start of the action that took over");
    }
  }

  public void end(String place) {
    running.remove(place);
    runningBefore.remove(place);
  }

  private static boolean mayClash(Activity one, Activity other) {
    return one.resource == null || other.resource == null || one.resource.equals(other.resource);
  }

  /** A long action in an earlier child of a reactive node; in a fallback, also one that ends it. */
  private static boolean takesOver(Activity action, Activity halted) {
    int level = 0;
    while (level < action.place.length()
        && action.place.regionMatches(level, halted.place, level, 2)) {
      level += 2;
    }
    if (level == action.place.length()
        || action.place.charAt(level + 1) > halted.place.charAt(level + 1)) {
      return false;
    }
    char kind = action.place.charAt(level);
    return action.isLong
        ? kind == 'F' || kind == 'S'
        : kind == 'F' && action.place.substring(level + 2).matches("([sSfF]1)*");
  }

  private void note(boolean isBroken, String promise) {
    if (isBroken) {
      broken.add(promise);
    }
  }
}
