package dev.espalier.compiler.internal.keys;

import dev.espalier.compiler.internal.xml.PortText;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys of one occurrence of a tree. */
final class Blackboard {
  final boolean isFormat3;
  private final @Nullable Blackboard parent;
  private final Map<String, String> ports;
  private final boolean autoremap;
  private final Map<String, Variable> known = new HashMap<>();

  /** The main tree's has no parent. */
  Blackboard(@Nullable Blackboard parent, XmlNode tree) {
    this.parent = parent;
    isFormat3 = tree.isFormat3();
    ports = tree.ports();
    autoremap = tree.attribute(XmlNode.AUTOREMAP).isPresent();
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
