package dev.espalier.compiler.internal.model;

import java.util.Set;

/** The processor's {@code -A} options. */
public final class Options {
  /** Source roots, for a compiler that cannot tell where a file is. */
  public static final String SOURCES = "espalier.sources";

  /** Has a report written beside the source of each tree. */
  public static final String REPORT = "espalier.report";

  public static final Set<String> ALL = Set.of(REPORT, SOURCES);

  private Options() {}
}
