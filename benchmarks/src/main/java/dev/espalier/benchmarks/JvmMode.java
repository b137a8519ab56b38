package dev.espalier.benchmarks;

import java.util.List;

/** How the forked JVMs run the code. */
enum JvmMode {
  /** The default, in which hot code ends up with the optimizing compiler. */
  C2,
  C1("-XX:TieredStopAtLevel=1"),
  XINT("-Xint");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  final List<String> flags;

  JvmMode(String... flags) {
    this.flags = List.of(flags);
  }
}
