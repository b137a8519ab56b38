package dev.espalier.testkit.internal.twin;

import dev.espalier.runtime.Status;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a twin did in one tick, or in one halt from outside.
 *
 * @param number counts the ticks; a halt has 0
 * @param changes what the test did just before
 * @param scripted for each input, what a further call would have given
 * @param before the nodes that were running when it began, by their traced numbers
 */
public record TickRecord(
    int number,
    Collection<String> changes,
    List<TraceEvent> steps,
    List<ScriptedRobot.Reading> readings,
    List<@Nullable Object> scripted,
    BitSet before,
    BitSet after,
    Status status) {

  public String title() {
    return number == 0 ? "the halt" : "tick " + number;
  }
}
