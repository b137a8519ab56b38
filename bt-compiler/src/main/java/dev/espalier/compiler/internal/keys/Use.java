package dev.espalier.compiler.internal.keys;

import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.Macro;
import dev.espalier.compiler.internal.xml.PortText;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.Optional;
import java.util.Set;

/**
 * What a node does with a key, under the name that it writes.
 *
 * @param port the attribute that names the key, or that holds the script
 * @param setAfter the results of the node after which the key is surely set
 */
public record Use(String key, Access access, String port, Set<Outcome> setAfter) {
  public static final Set<Outcome> ALWAYS = Set.of(Outcome.values());
  public static final Set<Outcome> ON_SUCCESS = Set.of(Outcome.SUCCESS);

  /** From the node's side. */
  public enum Access {
    /** It throws if the key is not set. */
    READ,
    /** It is given the key itself, but seems to need its value. */
    EXPECT,
    READ_IF_SET,
    /** It does without the key for a while, but would be pointless if that were never set. */
    AWAIT,
    WRITE,
    /** A script's {@code =}, which writes a key that something else must have made. */
    REPLACE,
    CLEAR
  }

  /** One that leaves the key as it is, and tells nothing about it. */
  public Use(String key, Access access, String port) {
    this(key, access, port, Set.of());
  }

  /** The use of a key by a port of a built-in node. */
  static Use of(Builtin builtin, String port, String key) {
    if (port.equals("value") && builtin.macro() != Macro.SET_BLACKBOARD) {
      return new Use(key, Access.WRITE, port, ON_SUCCESS);
    }
    return switch (port) {
      case "output_key" -> new Use(key, Access.WRITE, port, ON_SUCCESS);
      case "key" -> new Use(key, Access.CLEAR, port);
      case "entry", "variable", "queue" -> new Use(key, Access.AWAIT, port, ON_SUCCESS);
      case "value", "value_A", "value_B" -> new Use(key, Access.READ_IF_SET, port, ON_SUCCESS);
      default -> new Use(key, port.startsWith("case_") ? Access.READ_IF_SET : Access.READ, port);
    };
  }

  /** The key that an output port names. Format 3 takes it without braces too. */
  public static Optional<String> output(XmlNode node, String port, String value) {
    return PortText.key(port, value)
        .or(() -> Optional.of(value).filter(bare -> node.isFormat3() && PortText.isBareKey(bare)));
  }

  public boolean writes() {
    return access.compareTo(Access.WRITE) >= 0;
  }
}
