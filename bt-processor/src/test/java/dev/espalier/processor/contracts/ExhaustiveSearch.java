package dev.espalier.processor.contracts;

import dev.espalier.processor.oracle.Interpreter;
import dev.espalier.processor.oracle.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a search of all states of the test interpreter finds.
 *
 * @param shortest the number of steps of the shortest run that breaks the contract, or 0 if it
 *     holds
 * @param complete whether the search ended before its limit
 */
record ExhaustiveSearch(int shortest, int mostCalls, boolean complete) {
  private static final int MAX_RUNS = 20_000;

  /** No timer of a random tree is longer. */
  private static final int MAX_MILLIS = 5;

  /** Goes through all sequences of choices, like the wheels of a counter. */
  private static final class ChoiceEnumerator implements ContractMonitor.Chooser {
    private final List<int[]> wheels = new ArrayList<>();
    private int used;

    @Override
    public int choose(String subject, int bound) {
      if (used == wheels.size()) {
        wheels.add(new int[] {0, bound});
      }
      return wheels.get(used++)[0];
    }

    boolean next() {
      used = 0;
      while (!wheels.isEmpty()) {
        int[] last = wheels.get(wheels.size() - 1);
        if (++last[0] < last[1]) {
          return true;
        }
        wheels.remove(wheels.size() - 1);
      }
      return false;
    }
  }

  static ExhaustiveSearch of(ContractCase sample) {
    ChoiceEnumerator choices = new ChoiceEnumerator();
    ContractMonitor monitor = new ContractMonitor(sample, choices);
    int waits = sample.tree().holds(Kind::isTimed) ? MAX_MILLIS + 1 : 1;
    Set<Interpreter.State> seen = new HashSet<>(Set.of(monitor.tree.state()));
    List<Interpreter.State> frontier = List.copyOf(seen);
    int shortest = 0;
    int runs = 0;
    for (int steps = 1; !frontier.isEmpty(); steps++) {
      List<Interpreter.State> reached = new ArrayList<>();
      for (Interpreter.State state : frontier) {
        do {
          if (++runs > MAX_RUNS) {
            return new ExhaustiveSearch(shortest, monitor.mostCalls, false);
          }
          monitor.tree.restore(state);
          int move = choices.choose("move", waits + 1);
          monitor.clock.advanceMillis(move % waits);
          monitor.step(move == waits);
          shortest = shortest == 0 && monitor.broken ? steps : shortest;
          if (seen.add(monitor.tree.state())) {
            reached.add(monitor.tree.state());
          }
        } while (choices.next());
      }
      frontier = reached;
    }
    return new ExhaustiveSearch(shortest, monitor.mostCalls, true);
  }
}
