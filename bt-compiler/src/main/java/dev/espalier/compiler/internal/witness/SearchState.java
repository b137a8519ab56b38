package dev.espalier.compiler.internal.witness;

import dev.espalier.compiler.internal.model.Symbol;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One state of a tree in a search, with the history of how it came about. Two states with equal
 * values have the same futures.
 */
final class SearchState {
  static final SearchState START = new SearchState(Map.of(), 0, null, 0);

  /** Only what is not zero. */
  final Map<Symbol, Long> values;

  final int length;
  private final int hash;
  private final @Nullable History history;

  private record History(
      @Nullable History before, Witness.@Nullable Step step, @Nullable String event) {}

  private SearchState(Map<Symbol, Long> values, int hash, @Nullable History history, int length) {
    this.hash = hash;
    this.values = values;
    this.history = history;
    this.length = length;
  }

  long get(Symbol symbol) {
    return values.getOrDefault(symbol, 0L);
  }

  SearchState with(Symbol symbol, long value) {
    if (get(symbol) == value) {
      return this;
    }
    Map<Symbol, Long> changed = new HashMap<>(values);
    changed.compute(symbol, (key, old) -> value == 0 ? null : value);
    return new SearchState(
        changed, hash - hash(symbol, get(symbol)) + hash(symbol, value), history, length);
  }

  SearchState without(Predicate<Symbol> dropped) {
    Map<Symbol, Long> changed = new HashMap<>(values);
    if (!changed.keySet().removeIf(dropped)) {
      return this;
    }
    int sum =
        changed.entrySet().stream().mapToInt(each -> hash(each.getKey(), each.getValue())).sum();
    return new SearchState(changed, sum, history, length);
  }

  SearchState beginStep(boolean isHalt, long nanos) {
    History next = new History(history, new Witness.Step(isHalt, nanos, List.of()), null);
    return new SearchState(values, hash, next, length + (nanos > 0 ? 1 : 0));
  }

  SearchState log(String event) {
    return new SearchState(values, hash, new History(history, null, event), length + 1);
  }

  List<Witness.Step> steps() {
    Deque<Witness.Step> steps = new ArrayDeque<>();
    Deque<String> events = new ArrayDeque<>();
    for (History part = history; part != null; part = part.before()) {
      if (part.step() != null) {
        steps.push(
            new Witness.Step(part.step().isHalt(), part.step().nanos(), List.copyOf(events)));
        events.clear();
      } else {
        events.push(Objects.requireNonNull(part.event()));
      }
    }
    return List.copyOf(steps);
  }

  /** Mixed well, because the states of a search differ in few and similar values. */
  private static int hash(Symbol symbol, long value) {
    long mixed = (symbol.hashCode() * 0x9E3779B97F4A7C15L + value) * 0xBF58476D1CE4E5B9L;
    return value == 0 ? 0 : Long.hashCode((mixed ^ (mixed >>> 29)) * 0x94D049BB133111EBL);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof SearchState state && state.hash == hash && state.values.equals(values);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
