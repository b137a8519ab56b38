package dev.espalier.processor;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.resolve.Anchors;
import dev.espalier.processor.internal.resolve.Suppressions;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.Messager;
import javax.tools.Diagnostic;

/** Prints findings at their places. */
final class Reporter {
  private final Messager messager;
  private final Workspace workspace;
  private final Set<List<Object>> printed = new HashSet<>();

  Reporter(Messager messager, Workspace workspace) {
    this.messager = messager;
    this.workspace = workspace;
  }

  void print(Finding finding) {
    if (isSilenced(finding) || !printed.add(List.of(finding.origin(), finding.text()))) {
      return;
    }
    Diagnostic.Kind kind =
        finding.problem().isWarning() ? Diagnostic.Kind.WARNING : Diagnostic.Kind.ERROR;
    String code = "[" + finding.problem().code() + "] ";
    Origin origin = finding.origin();
    Anchors.Anchor anchor = workspace.anchors().of(origin).orElse(null);
    if (anchor != null
        && anchor.tree() != null
        && anchor.file() != null
        && workspace.host().print(kind, code + finding.text(), anchor.tree(), anchor.file())) {
      return;
    }
    String place = origin.line() == 0 ? "" : origin + ":" + origin.column() + ": ";
    messager.printMessage(
        kind, code + place + finding.text(), anchor == null ? null : anchor.owner());
  }

  boolean failsTheBuild(Finding finding) {
    return !finding.problem().isWarning() && !isSilenced(finding);
  }

  private boolean isSilenced(Finding finding) {
    return Stream.concat(Stream.of(finding.origin()), finding.related().stream())
        .flatMap(origin -> workspace.anchors().of(origin).stream())
        .anyMatch(anchor -> Suppressions.silence(finding.problem(), anchor.owner()));
  }
}
