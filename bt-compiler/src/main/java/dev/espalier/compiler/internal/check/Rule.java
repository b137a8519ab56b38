package dev.espalier.compiler.internal.check;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.model.Occurrence;
import java.util.stream.Stream;

/** A check that looks at one node at a time. */
interface Rule {
  Stream<Finding> check(Occurrence at);

  /** How to mention a node away from the message's own place. */
  static String mention(Occurrence at) {
    return at.node().description() + " (" + at.node().origin() + ")";
  }

  /** How to begin a sentence with a node. */
  static String subject(Occurrence at) {
    return "This " + at.node().description();
  }
}
