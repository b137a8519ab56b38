package dev.espalier.processor.internal.body;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** At one point of a body: whether it can be reached, and why each local may be RUNNING. */
record Facts(boolean reachable, Map<String, Set<RunningReason>> reasons) {
  static final Facts UNREACHABLE = new Facts(false, Map.of());
  static final Facts START = new Facts(true, Map.of());

  Set<RunningReason> about(String local) {
    return reasons.getOrDefault(local, Set.of());
  }

  Facts with(String local, Set<RunningReason> held) {
    if (!reachable) {
      return this;
    }
    Map<String, Set<RunningReason>> changed = new HashMap<>(reasons);
    changed.put(local, held);
    return new Facts(true, changed);
  }

  /** What holds where two paths meet. */
  Facts or(Facts other) {
    Map<String, Set<RunningReason>> merged = new HashMap<>(reasons);
    other.reasons.forEach((local, more) -> merged.merge(local, more, RunningReason::union));
    return new Facts(reachable || other.reachable, merged);
  }
}
