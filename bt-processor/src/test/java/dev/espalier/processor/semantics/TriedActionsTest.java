package dev.espalier.processor.semantics;

import org.junit.jupiter.api.Test;

/** Each of two nested reactive nodes has its own idea of which actions have been tried. */
class TriedActionsTest {
  private static final String INNER = "reactiveFallback[sequence[c1, a1], a2]";

  @Test
  void anInnerNodeThatRunsAndIsHaltedAtOnceLeavesTheOuterMarksAlone() {
    Story.of("reactiveFallback[parallel[" + INNER + ", a3], a4]")
        .tick("c1:S a1+ a1:F a2+ a2:R a3+ a3:F a2! a4+ a4:R =R")
        .tick("c1:F a2+ a2:R a3+ a3:F a2! a4:R =R")
        .tick("c1:S a1+ a1:F a2+ a2:F a4:R =R");
  }

  @Test
  void anInnerNodeThatStartsAgainInOneTickHasTriedNothing() {
    Story.of("reactiveFallback[recovery(1)[" + INNER + ", i3], a4]")
        .tick("c1:S a1+ a1:F a2+ a2:F i3:S c1:F a2+ a2:R =R")
        .tick("c1:S a2! a1+ a1:R =R");
  }

  @Test
  void anActionTriedInTheInnerNodeIsNewToTheOuterOneOnceThatRunsAnotherChild() {
    Story.of("reactiveFallback[" + INNER + ", a4]")
        .tick("c1:S a1+ a1:F a2+ a2:R =R")
        .tick("c1:S a1+ a1:F a2:R =R")
        .tick("c1:F a2:F a4+ a4:R =R")
        .tick("c1:S a4! a1+ a1:F a2+ a2:F a4+ a4:R =R")
        .tick("c1:S a1+ a1:F a2+ a2:F a4:R =R");
  }
}
