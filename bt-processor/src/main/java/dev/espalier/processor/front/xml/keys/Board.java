package dev.espalier.processor.front.xml.keys;

import dev.espalier.processor.front.xml.read.Outline;
import dev.espalier.processor.front.xml.read.PortText;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names of one occurrence of a tree. */
final class Board {
  final boolean isFormat3;
  private final @Nullable Board parent;
  private final Map<String, String> ports;
  private final boolean autoremap;
  private final Map<String, Variable> known = new HashMap<>();

  /** The board of the main tree. */
  Board() {
    isFormat3 = false;
    parent = null;
    ports = Map.of();
    autoremap = false;
  }

  Board(Board parent, Outline subtree) {
    isFormat3 = subtree.isFormat3();
    this.parent = parent;
    ports = subtree.ports();
    autoremap = subtree.attribute(Outline.AUTOREMAP).isPresent();
  }

  boolean isRoot() {
    return parent == null;
  }

  Variable variable(String key) {
    if (key.length() > 1 && key.startsWith("@")) {
      return parent == null ? variable(key.substring(1)) : parent.variable(key);
    }
    return known.computeIfAbsent(key, this::find);
  }

  private Variable find(String key) {
    String given = ports.get(key);
    if (parent == null) {
      return new Variable(this, key, null);
    } else if (given != null) {
      return PortText.key(key, given)
          .map(parent::variable)
          .orElseGet(() -> new Variable(this, key, given));
    }
    return autoremap && (isFormat3 || !key.startsWith("_"))
        ? parent.variable(key)
        : new Variable(this, key, null);
  }
}
