package dev.espalier.testkit;

import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.runtime.AnyKey;
import dev.espalier.runtime.Children;
import dev.espalier.runtime.support.CompiledTree;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads all that decides what a twin's generated code will do next. */
final class TreeState {
  /** These forget their timer when they end. */
  private static final Set<Kind> FLEETING = EnumSet.of(Kind.SLEEP, Kind.TIMEOUT, Kind.DELAY);

  /** A node's timer: when it started, and its length unless that is a constant. */
  private record Timer(int traced, TreeNode node, Field since, @Nullable Field length) {}

  /** A timer that is running, in nanoseconds. */
  record Countdown(int node, long length, long elapsed) {}

  private final List<Timer> timers = new ArrayList<>();
  private final List<Field> others;

  TreeState(Class<?> twin, List<Occurrence> nodes) {
    Map<String, Field> fields = new LinkedHashMap<>();
    // The first word of state is inherited.
    Stream<Field> inherited =
        Stream.of(CompiledTree.class.getDeclaredFields())
            .filter(field -> field.getName().equals("state"));
    for (Field field : Stream.concat(inherited, Stream.of(twin.getDeclaredFields())).toList()) {
      if (!Modifier.isStatic(field.getModifiers())) {
        field.setAccessible(true);
        fields.put(field.getName(), field);
      }
    }
    fields.keySet().removeAll(Set.of("robot", "clock", "now"));
    for (int traced = 0; traced < nodes.size(); traced++) {
      Occurrence at = nodes.get(traced);
      Field since = fields.remove(timerLabel(at) + "Since");
      if (since != null) {
        timers.add(new Timer(traced, at.node(), since, fields.remove(timerLabel(at) + "Nanos")));
      }
    }
    others = List.copyOf(fields.values());
    for (Field field : others) {
      // A time would be compared without the clock, and states would be merged that differ.
      if (field.getType() == long.class || field.getType() == long[].class) {
        throw new IllegalStateException("The test kit does not know what " + field + " is for.");
      }
    }
  }

  /** What a twin's time node is labelled, so that its fields are named after its number. */
  static String timerLabel(Occurrence at) {
    return "timerOfNode" + at.number();
  }

  /** Two twins with equal values and timers do the same from now on, given the same answers. */
  List<@Nullable Object> of(Object tree, BitSet running) {
    List<@Nullable Object> state = new ArrayList<>(List.of(running));
    try {
      for (Timer timer : timers) {
        state.add(timer.length != null && matters(timer, running) ? timer.length.get(tree) : null);
      }
      for (Field field : others) {
        state.add(value(field.get(tree)));
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    return state;
  }

  int timerCount() {
    return timers.size();
  }

  /** Those that have yet to run out. */
  List<Countdown> timers(Object tree, long nowNanos, BitSet running) {
    List<Countdown> live = new ArrayList<>();
    try {
      for (Timer timer : timers) {
        long length =
            timer.length != null
                ? timer.length.getLong(tree)
                : timer.node.detail(Detail.Span.class).nanos();
        long elapsed = nowNanos - timer.since.getLong(tree);
        if (matters(timer, running) && elapsed < length && length != Long.MAX_VALUE) {
          live.add(new Countdown(timer.traced, length, elapsed));
        }
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    return live;
  }

  private static boolean matters(Timer timer, BitSet running) {
    return running.get(timer.traced) || !FLEETING.contains(timer.node.kind());
  }

  /** What cannot be looked into, such as the dice, is equal only to itself. */
  private static @Nullable Object value(@Nullable Object field) {
    if (field instanceof Children children) {
      return IntStream.range(0, children.size())
          .mapToObj(children::get)
          .map(child -> List.of(child.isRunning(), child.wasSkipped()))
          .toList();
    }
    return field instanceof AnyKey ? field.toString() : field;
  }
}
