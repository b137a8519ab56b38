package dev.espalier.compiler.internal.witness;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** States at one point of the code, without two that have the same values. */
final class StateSet {
  private final Map<SearchState, SearchState> states = new LinkedHashMap<>();

  StateSet add(SearchState state) {
    states.merge(state, state, (old, other) -> other.length < old.length ? other : old);
    return this;
  }

  StateSet addAll(StateSet others) {
    others.states.values().forEach(this::add);
    return this;
  }

  Collection<SearchState> states() {
    return states.values();
  }

  boolean isEmpty() {
    return states.isEmpty();
  }
}
