package dev.espalier.processor.model;

import java.util.Set;

/** The processor's {@code -A} options. */
public final class Options {
  /** Source roots, for a compiler that cannot tell where a file is. */
  public static final String SOURCES = "espalier.sources";

  public static final Set<String> ALL = Set.of(SOURCES);

  private Options() {}
}
