package dev.espalier.compiler.internal.xml;

import dev.espalier.compiler.internal.finding.Limits;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.kind.Kinds;
import dev.espalier.compiler.internal.kind.Loop;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.XmlForm;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * An element that needs no method: a kind of node as XML writes it, or a macro.
 *
 * @param kinds none for a macro, or two between which the first port decides, the default first
 * @param atOnce whether it is a loop of format 3, which does not yield
 */
public record Builtin(XmlForm xml, Macro macro, List<Kind> kinds, boolean atOnce) {
  public static final String WRAP_AROUND = "wrap_around";

  private static final Map<String, Builtin> BY_ID = new LinkedHashMap<>();

  static {
    for (Kind kind : Kinds.ALL) {
      XmlForm xml = kind.traits().xml();
      BY_ID.merge(
          xml.id(),
          new Builtin(xml, Macro.NONE, List.of(kind), false),
          (first, second) ->
              new Builtin(first.xml, Macro.NONE, List.of(first.kinds.get(0), kind), false));
      if (kind.traits().parameters() == Parameters.ROUNDS) {
        xml = XmlForm.own(atOnce(kind), xml.ports().get(0));
        BY_ID.put(xml.id(), new Builtin(xml, Macro.NONE, List.of(kind), true));
      }
    }
    for (Macro macro : Macro.values()) {
      BY_ID.put(macro.xml.id(), new Builtin(macro.xml, macro, List.of(), false));
    }
    BY_ID.values().removeIf(builtin -> builtin.xml.source() == XmlForm.Source.JAVA);
    // BehaviorTree.CPP 3 has this spelling too.
    BY_ID.put("RetryUntilSuccesful", named(Loop.RETRY.traits().xml().id()).orElseThrow());
  }

  private static String atOnce(Kind loop) {
    return XmlNames.capitalized(loop.traits().word()) + "AtOnce";
  }

  public static Optional<Builtin> named(String id) {
    return Optional.ofNullable(BY_ID.get(id));
  }

  public static Set<String> ids() {
    return Collections.unmodifiableSet(BY_ID.keySet());
  }

  public String id() {
    return xml.id();
  }

  public List<String> ports() {
    return xml.ports();
  }

  /** Those of the kind that it is by default. */
  public Optional<Traits> traits() {
    return kinds.stream().findFirst().map(Kind::traits);
  }

  public boolean takes(Parameters parameters) {
    return !kinds.isEmpty() && kinds.get(0).traits().parameters() == parameters;
  }

  public int maxChildren() {
    return traits().map(traits -> traits.shape().max).orElse(macro.children);
  }

  /** Whether BehaviorTree.CPP 4 has it. */
  public boolean isStandard() {
    return xml.source() == XmlForm.Source.BTCPP_4;
  }

  public boolean isFromNavigation2() {
    return xml.source() == XmlForm.Source.NAVIGATION_2;
  }

  /** Whether the releases of Navigation2 differ in what it does after its last child. */
  public boolean mayWrap() {
    return ports().contains(WRAP_AROUND);
  }

  /** The element that has this one's ID in format 3. */
  Builtin inFormat3() {
    return takes(Parameters.ROUNDS)
        ? named(XmlForm.own(atOnce(kinds.get(0))).id()).orElseThrow()
        : this;
  }

  /** Refuses a node with a port that this one lacks, or with the wrong number of children. */
  public void check(XmlNode node) {
    for (String port : node.ports().keySet()) {
      if (!ports().contains(port)) {
        Message message =
            ports().isEmpty() ? XmlMessages.NODE_HAS_NO_PORTS : XmlMessages.UNKNOWN_PORT;
        message = message.suggesting(port, ports());
        message = port.startsWith("case_") ? XmlMessages.TOO_MANY_CASES : message;
        throw message.reject(node.origin(), node.id(), port, ports());
      }
    }
    int min = traits().map(traits -> traits.shape().min).orElse(macro.children);
    Limits.checkChildren(
        node.id(),
        min,
        maxChildren(),
        node.children().size(),
        node.origin(),
        XmlMessages.ADD_CHILD,
        XmlMessages.GROUP_CHILDREN);
  }
}
