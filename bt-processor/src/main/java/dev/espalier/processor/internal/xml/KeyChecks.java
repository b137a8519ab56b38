package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.keys.KeyFlow;
import dev.espalier.compiler.internal.keys.KeyUsage;
import dev.espalier.compiler.internal.keys.Use;
import dev.espalier.compiler.internal.keys.Variable;
import dev.espalier.compiler.internal.script.ScriptParser;
import dev.espalier.compiler.internal.xml.PortText;
import dev.espalier.compiler.internal.xml.XmlFormat;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds keys that are read too early, or named in a way that the library reads otherwise. */
final class KeyChecks {
  /** Each explanation is another walk through the tree. */
  private static final int MAX_PATHS = 50;

  private final KeyUsage usage;
  private final KeyFlow flow;
  private final boolean hasInputs;
  private final List<Finding> findings = new ArrayList<>();
  private final Set<Variable> reported = new HashSet<>();

  private KeyChecks(KeyUsage usage, KeyFlow flow, boolean hasInputs) {
    this.usage = usage;
    this.flow = flow;
    this.hasInputs = hasInputs;
  }

  static List<Finding> findings(XmlNode tree, KeyUsage usage, KeyFlow flow, boolean hasInputs) {
    KeyChecks checks = new KeyChecks(usage, flow, hasInputs);
    for (XmlNode node : tree.all()) {
      if (node.isSubtree() && node.isFormat3() && !node.tag().name().equals("SubTreePlus")) {
        node.ports().keySet().forEach(port -> checks.remapping(node, port));
      }
    }
    usage.events().values().forEach(checks::namesInBraces);
    usage.unwritten().forEach(checks::unwritten);
    flow.unsetReads().stream()
        .filter(read -> checks.reported.add(read.variable))
        .limit(MAX_PATHS)
        .forEach(checks::unsetOnPath);
    return checks.findings;
  }

  /** To version 3, every value on a plain SubTree is the name of a key. */
  private void remapping(XmlNode subtree, String port) {
    String written = subtree.tag().value(port);
    String quoted = ScriptParser.quoted(written);
    if (PortText.isNoBareKey(written) && subtree.attribute(port).equals(Optional.of(written))) {
      findings.add(XmlMessages.REMAPPING_OF_FORMAT_4.at(subtree.origin(), port, quoted));
    } else if (subtree.format() == XmlFormat.ASSUMED_THREE) {
      Variable key = usage.variable(subtree, written);
      List<KeyUsage.Event> uses = usage.of(key);
      boolean isSet = flow.isGiven(key) || key.initial().isPresent();
      boolean isOnlyRead = !uses.isEmpty() && uses.stream().noneMatch(event -> event.use.writes());
      if (!isSet && isOnlyRead && reported.add(key)) {
        findings.add(XmlMessages.REMAPPING_NEEDS_RELEASE.at(subtree.origin(), port, quoted));
      }
    }
  }

  /** If nothing else sets such a key the library throws, so the key itself must be meant. */
  private void namesInBraces(List<KeyUsage.Event> uses) {
    boolean holdsName =
        flow.isGiven(uses.get(0).variable)
            || uses.stream().anyMatch(use -> use.use.writes() && !isInBraces(use));
    for (KeyUsage.Event event : uses) {
      if (isInBraces(event) && (holdsName || event.is(Use.Access.CLEAR))) {
        findings.add(
            XmlMessages.KEY_NAME_IN_BRACES.at(
                event.node.origin(), event.use.port(), event.use.key()));
      }
    }
  }

  private boolean isInBraces(KeyUsage.Event event) {
    return usage.builtins().containsKey(event.node)
        && usage.names.namesKeyInBraces(event.node, event.use.port());
  }

  private void unwritten(KeyUsage.Event event) {
    if (flow.isGiven(event.variable) || !reported.add(event.variable)) {
      return;
    }
    if (usage.of(event.variable).stream().filter(usage::isTooEarly).allMatch(KeyChecks::isWatch)) {
      Message message = hasInputs ? XmlMessages.IDLE_WATCH_OR_INPUT : XmlMessages.IDLE_WATCH;
      findings.add(message.at(event.node.origin(), event.use.key()));
    } else {
      findings.add(usage.refusal(event, hasInputs).finding());
    }
  }

  private static boolean isWatch(KeyUsage.Event event) {
    return event.is(Use.Access.AWAIT) && event.use.port().equals("entry");
  }

  private void unsetOnPath(KeyUsage.Event read) {
    boolean isParameter = read.isPort() && !usage.builtins().containsKey(read.node);
    Message message = isParameter ? XmlMessages.UNSET_FOR_PARAMETER : XmlMessages.UNSET_FOR_BUILTIN;
    message = read.is(Use.Access.EXPECT) ? XmlMessages.UNSET_BEFORE_GET : message;
    message = hasInputs && read.variable.isRoot() ? XmlMessages.orAnInput(message) : message;
    findings.add(
        message.at(read.node.origin(), read.node.id(), read.use.key(), flow.explain(read)));
  }
}
