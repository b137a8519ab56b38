package dev.espalier.processor.witness;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Worlds at one point of the code, without two that have the same values. */
final class Crowd {
  private final Map<World, World> worlds = new LinkedHashMap<>();

  Crowd add(World world) {
    worlds.merge(world, world, (old, other) -> other.length < old.length ? other : old);
    return this;
  }

  Crowd addAll(Crowd others) {
    others.worlds.values().forEach(this::add);
    return this;
  }

  Collection<World> worlds() {
    return worlds.values();
  }

  boolean isEmpty() {
    return worlds.isEmpty();
  }
}
