package dev.espalier.compiler.internal.scaffold;

import dev.espalier.compiler.internal.keys.Hints;
import dev.espalier.compiler.internal.keys.KeyUsage;
import dev.espalier.compiler.internal.keys.Sort;
import dev.espalier.compiler.internal.keys.Variable;
import dev.espalier.compiler.internal.xml.CppTypes;
import dev.espalier.compiler.internal.xml.PortText;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives each port a type, from the model or from its use. Ports that share a key get the same one.
 * A port that cannot agree with its keys gets none, and takes any key.
 */
final class PortTyping {
  private static final List<String> NUMBERS = List.of("int", "long", "double");

  /** Ports and keys that must have one type. */
  private static final class Group {
    @Nullable Group parent;

    /** The type that a model gives it. */
    @Nullable String declared;

    /** What scripts and built-in nodes demand. */
    Sort sort = Sort.UNKNOWN;

    final Set<String> literals = new HashSet<>();

    Group top() {
      Group top = this;
      while (top.parent != null) {
        top = top.parent;
      }
      return top;
    }
  }

  private final KeyUsage usage;
  private final Hints hints;
  private final Map<Variable, Group> keys = new HashMap<>();

  PortTyping(KeyUsage usage, Collection<Stub> stubs) {
    this.usage = usage;
    hints = new Hints(usage);
    Map<Stub.Port, Group> groups = new HashMap<>();
    List<Stub.Port> ports = new ArrayList<>();
    stubs.forEach(stub -> ports.addAll(stub.ports));
    // Writers first, so that it is a reader of several types that ends up without one.
    ports.sort(
        Comparator.comparing((Stub.Port port) -> !port.writes)
            .thenComparing(port -> port.model == null));
    ports.forEach(port -> link(port).ifPresent(group -> groups.put(port, group)));
    for (Stub.Port port : ports) {
      Group group = groups.get(port);
      port.type =
          group != null
              ? typeOf(group.top())
              : readsAsText(port) ? Optional.of("String") : Optional.empty();
    }
  }

  /** Whether it is an input of text that is given numbers, which the tree converts. */
  private boolean readsAsText(Stub.Port port) {
    return !port.writes
        && port.model != null
        && CppTypes.toJava(port.model.type()).equals(Optional.of("String"))
        && port.variables(usage)
            .allMatch(key -> typeOf(group(key)).filter(CppTypes::isPlain).isPresent());
  }

  /** The type of a key, whether ports use it or not. */
  String typeOf(Variable variable) {
    return typeOf(group(variable)).orElseThrow();
  }

  private Optional<Group> link(Stub.Port port) {
    Group joined = new Group();
    joined.declared = port.model == null ? null : CppTypes.toJava(port.model.type()).orElse(null);
    Set<Group> members = new LinkedHashSet<>();
    for (Map.Entry<XmlNode, String> value : port.values.entrySet()) {
      String key = port.keys.get(value.getKey());
      if (key == null) {
        joined.literals.add(value.getValue());
      } else {
        Variable variable = usage.variable(value.getKey(), key);
        usage
            .constant(variable)
            .ifPresentOrElse(joined.literals::add, () -> members.add(group(variable)));
      }
    }
    if (!port.defaultValue().isEmpty() && PortText.key(port.name, port.defaultValue()).isEmpty()) {
      joined.literals.add(port.defaultValue());
    }
    if (typeOf(joined).isEmpty()) {
      // A number in the model and a name in the tree: C++ knows that name, and the method has to.
      joined.declared = null;
    }
    if (!members.stream().allMatch(member -> absorb(joined, member)) || typeOf(joined).isEmpty()) {
      return Optional.empty();
    }
    members.forEach(member -> member.parent = joined);
    return Optional.of(joined);
  }

  private static boolean absorb(Group into, Group member) {
    String one = into.declared;
    String other = member.declared;
    if (one != null
        && other != null
        && !one.equals(other)
        && !(NUMBERS.contains(one) && NUMBERS.contains(other))) {
      return false;
    } else if (into.sort.join(member.sort) == Sort.TEXT
        && (isNotText(into.sort) || isNotText(member.sort))) {
      return false;
    }
    into.declared =
        one == null || (other != null && NUMBERS.indexOf(other) > NUMBERS.indexOf(one))
            ? other
            : one;
    into.sort = into.sort.join(member.sort);
    into.literals.addAll(member.literals);
    return true;
  }

  private static boolean isNotText(Sort sort) {
    return sort != Sort.UNKNOWN && sort != Sort.QUOTED && sort != Sort.TEXT;
  }

  private Group group(Variable variable) {
    Variable leader = hints.leader(variable);
    Group group = keys.get(leader);
    if (group == null) {
      group = new Group();
      group.sort = hints.sort(leader);
      group.declared = hints.items(variable).map(items -> nameOf(items) + "[]").orElse(null);
      keys.put(leader, group);
    }
    return group.top();
  }

  private static Optional<String> typeOf(Group group) {
    Sort used = group.literals.stream().map(Sort::of).reduce(group.sort, Sort::join);
    List<String> candidates =
        new ArrayList<>(List.of(group.declared != null ? group.declared : nameOf(used)));
    if (NUMBERS.contains(candidates.get(0))) {
      candidates.addAll(NUMBERS.subList(NUMBERS.indexOf(candidates.get(0)), NUMBERS.size()));
    }
    if (group.declared == null) {
      boolean isList =
          !group.literals.isEmpty() && group.literals.stream().allMatch(text -> text.contains(";"));
      candidates.addAll(0, isList ? List.of("double[]") : List.of());
      candidates.addAll(List.of("boolean", "String"));
    }
    return candidates.stream()
        .filter(type -> serves(type, group.sort))
        .filter(type -> group.literals.stream().allMatch(text -> takes(type, text)))
        .findFirst();
  }

  private static String nameOf(Sort sort) {
    return switch (sort) {
      case TESTED, BOOLEAN -> "boolean";
      case INT -> "int";
      case LONG -> "long";
      case NUMBER, REAL -> "double";
      case UNKNOWN, QUOTED, TEXT -> "String";
    };
  }

  /** Whether scripts can use a key of this type as they do. */
  private static boolean serves(String type, Sort sort) {
    return switch (type) {
      case "String" -> !isNotText(sort);
      case "boolean", "int" -> sort.compareTo(Sort.INT) <= 0;
      case "long" -> sort.compareTo(Sort.LONG) <= 0;
      case "double" -> sort != Sort.TEXT;
      default -> sort == Sort.UNKNOWN || (sort == Sort.TEXT && !type.endsWith("[]"));
    };
  }

  private static boolean takes(String type, String literal) {
    if (literal.isBlank()) {
      return true;
    } else if (type.endsWith("[]")) {
      String item = type.substring(0, type.length() - 2);
      return !literal.startsWith("json:")
          && PortText.items(literal).stream()
              .allMatch(text -> item.equals("String") || (!text.isBlank() && takes(item, text)));
    }
    return switch (type) {
      case "boolean" -> PortText.truth(literal).isPresent();
      case "int" -> PortText.whole(literal).filter(whole -> whole == whole.intValue()).isPresent();
      case "long" -> PortText.whole(literal).isPresent();
      case "double" -> PortText.real(literal).isPresent();
      default -> true;
    };
  }
}
