package dev.espalier.processor.internal.resolve;

import dev.espalier.compiler.internal.finding.Problem;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Element;

/** Reads {@code @SuppressWarnings}. */
public final class Suppressions {
  private Suppressions() {}

  /** Whether one on or around this declaration silences a warning or accepts a hazard. */
  public static boolean silence(Problem problem, Element declaration) {
    return Mirrors.withEnclosing(declaration)
        .flatMap(element -> Stream.ofNullable(element.getAnnotation(SuppressWarnings.class)))
        .anyMatch(suppress -> problem.isSilencedBy(List.of(suppress.value())));
  }
}
