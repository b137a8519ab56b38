package dev.espalier.compiler.internal.keys;

import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.xml.PortText;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Finds the key that a name or a port means, at a place in a tree. */
public final class KeyNames {
  static final List<String> SCRIPT_PORTS = List.of("code", "if");

  /** The ports whose text is the name of a key. One in braces is the key that holds the name. */
  private static final List<String> NAME_PORTS = List.of("output_key", "key");

  private final Map<XmlNode, Blackboard> boards = new HashMap<>();
  private final Map<Variable, XmlNode> fixed = new LinkedHashMap<>();

  KeyNames(XmlNode tree) {
    Blackboard root = new Blackboard(null, tree);
    boards.put(tree, root);
    tree.children().forEach(top -> place(top, root));
  }

  private void place(XmlNode node, Blackboard board) {
    boards.put(node, board);
    Blackboard inner = node.isSubtree() ? new Blackboard(board, node) : board;
    node.children().forEach(child -> place(child, inner));
  }

  Variable variable(XmlNode at, String key) {
    return Objects.requireNonNull(boards.get(at)).variable(key);
  }

  /** Refuses a script or a name that has been taken from one of these keys. */
  void refuseChanges(Set<Variable> written) {
    for (Map.Entry<Variable, XmlNode> use : fixed.entrySet()) {
      if (written.contains(use.getKey())) {
        throw notFixed(use.getValue(), use.getKey().name());
      }
    }
  }

  /** The key that a port of a built-in node names. Some ports take it without braces too. */
  public Optional<String> keyAt(XmlNode node, String port) {
    String value = node.attribute(port).orElse("");
    Optional<String> key = PortText.key(port, value);
    if (value.isBlank() || SCRIPT_PORTS.contains(port)) {
      return Optional.empty();
    } else if (NAME_PORTS.contains(port) || port.equals("entry")) {
      return key.map(name -> port.equals("entry") ? name : given(node, name).orElse(name))
          .or(() -> Optional.of(value.strip()));
    }
    return key;
  }

  /** Whether a built-in node has its key in braces, where the library would look for a name. */
  public boolean namesKeyInBraces(XmlNode node, String port) {
    return NAME_PORTS.contains(port)
        && PortText.key(port, node.attribute(port).orElse(""))
            .filter(key -> variable(node, key).initial().isEmpty())
            .isPresent();
  }

  /** Whether a key belongs to the node's own subtree. No other can be unset. */
  public boolean isOwn(XmlNode node, String key) {
    return !key.startsWith("@") && variable(node, key).owner().equals(boards.get(node));
  }

  /** The text of a script, also where a subtree was given it for a key. */
  public Optional<String> source(XmlNode node, String attribute) {
    Optional<String> key = node.attribute(attribute).flatMap(text -> PortText.key(attribute, text));
    if (key.isEmpty() || !SCRIPT_PORTS.contains(attribute) || key.get().matches(".*[\\s=<>!].*")) {
      return node.attribute(attribute);
    }
    return Optional.of(given(node, key.get()).orElseThrow(() -> notFixed(node, key.get())));
  }

  /** The literal that a subtree was given for a key, which then must not change. */
  private Optional<String> given(XmlNode node, String key) {
    Variable variable = variable(node, key);
    variable.initial().ifPresent(text -> fixed.putIfAbsent(variable, node));
    return variable.initial();
  }

  private static Rejection notFixed(XmlNode node, String key) {
    return XmlMessages.SCRIPT_FROM_CHANGING_KEY.reject(node.origin(), node.id(), key);
  }
}
