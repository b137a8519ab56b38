package dev.espalier.processor;

import dev.espalier.processor.finding.Finding;
import dev.espalier.processor.model.Origin;
import dev.espalier.processor.resolve.Anchors;
import dev.espalier.processor.resolve.Host;
import javax.annotation.processing.Messager;
import javax.tools.Diagnostic;

/** Prints findings at their places. */
final class Reporter {
  private final Messager messager;
  private final Host host;
  private final Anchors anchors;

  Reporter(Messager messager, Host host, Anchors anchors) {
    this.messager = messager;
    this.host = host;
    this.anchors = anchors;
  }

  void print(Finding finding) {
    Diagnostic.Kind kind = Diagnostic.Kind.ERROR;
    String code = "[" + finding.problem().code() + "] ";
    Origin origin = finding.origin();
    Anchors.Anchor anchor = anchors.of(origin).orElse(null);
    if (anchor != null
        && anchor.tree() != null
        && anchor.file() != null
        && host.print(kind, code + finding.text(), anchor.tree(), anchor.file())) {
      return;
    }
    String place = origin.line() == 0 ? "" : origin + ":" + origin.column() + ": ";
    messager.printMessage(
        kind, code + place + finding.text(), anchor == null ? null : anchor.owner());
  }
}
