package dev.espalier.processor.front.body;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** At one point of a body: whether it can be reached, and why each local may be RUNNING. */
record Facts(boolean reachable, Map<String, Set<Doubt>> doubts) {
  static final Facts UNREACHABLE = new Facts(false, Map.of());
  static final Facts START = new Facts(true, Map.of());

  Set<Doubt> about(String local) {
    return doubts.getOrDefault(local, Set.of());
  }

  Facts with(String local, Set<Doubt> newDoubts) {
    if (!reachable) {
      return this;
    }
    Map<String, Set<Doubt>> changed = new HashMap<>(doubts);
    changed.put(local, newDoubts);
    return new Facts(true, changed);
  }

  /** What holds where two paths meet. */
  Facts or(Facts other) {
    Map<String, Set<Doubt>> merged = new HashMap<>(doubts);
    other.doubts.forEach((local, more) -> merged.merge(local, more, Doubt::union));
    return new Facts(reachable || other.reachable, merged);
  }
}
