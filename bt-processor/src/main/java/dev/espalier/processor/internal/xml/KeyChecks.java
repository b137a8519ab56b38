package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Problem;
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

/**
 * Finds keys that are read too early, or named in a way that means something else to the library.
 */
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
      if (node.isSubtree() && node.isFormat3() && !node.element().equals("SubTreePlus")) {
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
    String written = subtree.tag().attribute(port).orElse("");
    String attribute = port + "=\"" + ScriptParser.quoted(written) + '"';
    if (PortText.isNoBareKey(written) && subtree.attribute(port).equals(Optional.of(written))) {
      findings.add(
          Problem.DIFFERS_FROM_LIBRARY.at(
              subtree.origin(),
              attribute + " means what it would in format 4",
              "BehaviorTree.CPP 3 takes all of that text for the name of a key",
              "write <SubTreePlus>, or state BTCPP_format=\"4\"."));
    } else if (subtree.format() == XmlFormat.ASSUMED_THREE) {
      Variable key = usage.variable(subtree, written);
      List<KeyUsage.Event> uses = usage.events().getOrDefault(key, List.of());
      if (!uses.isEmpty()
          && !flow.isGiven(key)
          && key.initial().isEmpty()
          && uses.stream().noneMatch(event -> event.use.writes())
          && reported.add(key)) {
        findings.add(
            Problem.UNKNOWN_RELEASE.at(
                subtree.origin(),
                attribute + " is a key that nothing sets in format 3, but text in format 4",
                "Release.BTCPP_3 or Release.BTCPP_4",
                "add BTCPP_format=\"3\" or \"4\" to <root>"));
      }
    }
  }

  /** If nothing else sets such a key the library throws, so the key itself must be meant. */
  private void namesInBraces(List<KeyUsage.Event> uses) {
    boolean holdsName =
        flow.isGiven(uses.get(0).variable)
            || uses.stream().anyMatch(use -> use.use.writes() && !isInBraces(use));
    for (KeyUsage.Event event : uses) {
      if (isInBraces(event) && (holdsName || event.use.access() == Use.Access.CLEAR)) {
        findings.add(
            Problem.BAD_PORT.at(
                event.node.origin(),
                "To BehaviorTree.CPP, %s=\"{%s}\" is the key whose name is in \"%2$s\", and no key is looked up at run time here."
                    .formatted(event.use.port(), event.use.key()),
                "for that key itself, write %s=\"%s\"."
                    .formatted(event.use.port(), event.use.key())));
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
    String advice =
        "give the robot a field of that name that is not private"
            + (hasInputs ? ", or list it in inputs = {..} and set it from the application." : ".");
    boolean onlyWatched =
        usage.events().getOrDefault(event.variable, List.of()).stream()
            .noneMatch(use -> usage.isTooEarly(use) && !isWatch(use));
    findings.add(
        onlyWatched
            ? Problem.NO_EFFECT.at(
                event.node.origin(),
                "Watching the key \"" + event.use.key() + '"',
                "BehaviorTree.CPP",
                "nothing writes it",
                "check its spelling, " + advice)
            : usage.refusal(event, advice).finding());
  }

  private static boolean isWatch(KeyUsage.Event event) {
    return event.use.access() == Use.Access.AWAIT && event.use.port().equals("entry");
  }

  private void unsetOnPath(KeyUsage.Event read) {
    String optional =
        read.use.access() == Use.Access.EXPECT
            ? "ask isSet() before get()"
            : read.isPort() && !usage.builtins().containsKey(read.node)
                ? "mark the parameter with @Port(optional = true)"
                : "give it a first value in a <Script>";
    findings.add(
        Problem.UNSET_KEY_ON_PATH.at(
            read.node.origin(),
            read.node.id(),
            read.use.key(),
            flow.explain(read),
            optional
                + (hasInputs && read.variable.isRoot()
                    ? ". If the application sets it, list it in inputs = {..}."
                    : ".")));
  }
}
