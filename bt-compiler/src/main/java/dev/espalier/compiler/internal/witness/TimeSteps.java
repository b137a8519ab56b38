package dev.espalier.compiler.internal.witness;

import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Operation;
import dev.espalier.compiler.internal.ir.Program;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;

/** Time in a search. Between two ticks none passes, or just enough for one timer to run out. */
final class TimeSteps {
  /**
   * The clock's reading in every tick; it is the timers that move back. Far from zero, which stands
   * for "never set".
   */
  private static final long NOW = 1L << 62;

  private static final Symbol CLOCK = ((Expr.Ref) Inherited.NOW).symbol();

  /** For the field that holds each timer's start, the timer's length. */
  private final Map<Symbol, Expr> lengths = new LinkedHashMap<>();

  /** A timer that no code tests is left out. */
  TimeSteps(Program program) {
    for (Symbol symbol : program.symbols()) {
      if (symbol instanceof Operation.TimerTest test) {
        lengths.put(test.timer().since(), test.timer().nanos());
      }
    }
  }

  int timers() {
    return lengths.size();
  }

  /** The states in which the next tick can begin. */
  List<SearchState> beforeTick(SearchState state) {
    Map<Symbol, Long> left = new HashMap<>();
    state.values.forEach(
        (since, start) -> {
          Expr length = lengths.get(since);
          if (length != null) {
            long nanos =
                length instanceof Expr.Ref field
                    ? state.get(field.symbol())
                    : (Long) Objects.requireNonNull(((Expr.Literal) length).value());
            left.put(since, Math.max(0, Math.min(nanos, NOW / 2) - (NOW - start)));
          }
        });
    SortedSet<Long> waits = new TreeSet<>(left.values());
    waits.add(0L);
    List<SearchState> states = new ArrayList<>();
    for (long wait : waits) {
      SearchState later = state.with(CLOCK, NOW).beginStep(false, wait);
      for (Map.Entry<Symbol, Long> timer : left.entrySet()) {
        Symbol since = timer.getKey();
        later = later.with(since, state.get(since) - Math.min(wait, timer.getValue()));
      }
      states.add(later);
    }
    return states;
  }
}
