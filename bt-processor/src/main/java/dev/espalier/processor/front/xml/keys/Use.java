package dev.espalier.processor.front.xml.keys;

import dev.espalier.processor.front.xml.read.Builtin;
import dev.espalier.processor.front.xml.read.Outline;
import dev.espalier.processor.front.xml.read.PortText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a node does with a key, under the name that it writes. */
public record Use(String key, Access access) {
  /** From the node's side. */
  public enum Access {
    /** It throws if the key is not set. */
    READ,
    READ_IF_SET,
    /** It does without the key for a while, but would be pointless if that were never set. */
    AWAIT,
    WRITE,
    /** A script's {@code =}, which writes a key that something else must have made. */
    REPLACE
  }

  /** The uses of a built-in node, apart from its scripts. */
  static List<Use> of(Builtin builtin, Outline node) {
    List<Use> uses = new ArrayList<>();
    for (String port : builtin.ports()) {
      keyAt(node, port).ifPresent(key -> uses.add(new Use(key, access(builtin, port))));
    }
    return uses;
  }

  /** The key that a port of a built-in node names. Some ports take it without braces too. */
  public static Optional<String> keyAt(Outline node, String port) {
    boolean isName = Set.of("output_key", "key", "entry").contains(port);
    return node.attribute(port)
        .filter(value -> !value.isBlank() && !port.equals("code") && !port.equals("if"))
        .flatMap(
            value ->
                PortText.key(port, value)
                    .or(() -> isName ? Optional.of(value.strip()) : Optional.empty()));
  }

  /** The key that an output port names. Format 3 takes it without braces too. */
  public static Optional<String> output(Outline node, String port, String value) {
    return PortText.key(port, value)
        .or(() -> Optional.of(value).filter(bare -> node.isFormat3() && PortText.isBareKey(bare)));
  }

  private static Access access(Builtin builtin, String port) {
    if (port.equals("value")) {
      return builtin == Builtin.SET_BLACKBOARD ? Access.READ_IF_SET : Access.WRITE;
    }
    return switch (port) {
      case "output_key", "key" -> Access.WRITE;
      case "entry", "variable", "queue" -> Access.AWAIT;
      case "value_A", "value_B" -> Access.READ_IF_SET;
      default -> port.startsWith("case_") ? Access.READ_IF_SET : Access.READ;
    };
  }
}
