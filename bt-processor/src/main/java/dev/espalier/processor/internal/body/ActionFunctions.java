package dev.espalier.processor.internal.body;

import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/**
 * Finds a lambda or method reference that implements an action by calling another. What it
 * implements shows only once javac has typed it, so each is examined beforehand for each interface.
 */
final class ActionFunctions {
  /** This and the findings go by the name of the interface. */
  private final Map<String, CalledActions.Caller> interfaces = new LinkedHashMap<>();

  private final Map<Tree, Map<String, Finding>> suspects = new HashMap<>();

  void survey(Workspace workspace, List<TypeElement> types) {
    interfaces.clear();
    for (TypeElement type : types) {
      if (type.getKind().isInterface()) {
        workspace
            .members()
            .functionOf(type.asType())
            .filter(method -> Annotations.ACTION.isOn(workspace, type.asType(), method))
            .map(action -> new CalledActions.Caller(type.asType(), action))
            .ifPresent(action -> interfaces.put(type.getQualifiedName().toString(), action));
      }
    }
  }

  void examine(CalledActions called, Tree function, Body body) {
    Map<String, Finding> findings = new HashMap<>();
    interfaces.forEach(
        (name, action) ->
            called.against(action, body, function).ifPresent(lost -> findings.put(name, lost)));
    if (!findings.isEmpty()) {
      suspects.computeIfAbsent(function, key -> new HashMap<>()).putAll(findings);
    }
  }

  boolean hasSuspects() {
    return !suspects.isEmpty();
  }

  Optional<Finding> against(Workspace workspace, Tree function, TypeMirror type) {
    Map<String, Finding> findings = suspects.getOrDefault(function, Map.of());
    return findings.isEmpty()
        ? Optional.empty()
        : workspace.members().lineage(type).stream()
            .map(each -> findings.get(each.getQualifiedName().toString()))
            .filter(Objects::nonNull)
            .findFirst();
  }
}
