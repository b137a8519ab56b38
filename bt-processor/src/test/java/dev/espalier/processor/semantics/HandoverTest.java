package dev.espalier.processor.semantics;

import dev.espalier.annotations.Handover;
import org.junit.jupiter.api.Test;

/** The rule of docs/nodes.md, and the nodes that go with it, each by a telling run. */
class HandoverTest {
  @Test
  void anActionThatKeepsFailingHaltsTheLaterBranchEachTime() {
    ExpectedTrace.of("reactiveFallback[sequence[c1, i1], a2]")
        .tick("c1:F a2+ a2:R =R")
        .tick("c1:S a2! i1:F a2+ a2:R =R")
        .tick("c1:S a2! i1:S =S");
  }

  @Test
  void aBranchWithoutCleanUpRunsOnUntilItLosesItsTurn() {
    ExpectedTrace.of("reactiveFallback[i1, sequence[v2, p3]]")
        .tick("i1:F v2:S p3:R =R")
        .tick("i1:F p3:R =R")
        .tick("i1:S =S")
        .tick("i1:F v2:S p3:R =R");
  }

  @Test
  void anInstantActionThatSurelyEndsAReactiveSequenceClaimsIt() {
    ExpectedTrace.of("reactiveSequence[fallback[c1, sequence[v2, v3, fail]], a4]")
        .tick("c1:S a4+ a4:R =R")
        .tick("c1:F a4! v2:S v3:S =F");
  }

  @Test
  void aWaitIsNoTestStillToCome() {
    ExpectedTrace.of("reactiveFallback[sequence[c1, v2, waitUntil:c3], a4]")
        .tick("c1:F a4+ a4:R =R")
        .tick("c1:S a4! v2:S c3:F =R");
  }

  @Test
  void aFailureInPrioritiesNeverFallsThrough() {
    ExpectedTrace.of("priorities(0)[c1, i2, a3]")
        .tick("c1:F a3+ a3:R =R")
        .tick("c1:S a3! i2:F =F")
        .tick("c1:S i2:F =F");
  }

  @Test
  void aLatchIsNotAskedUntilItEndsOrAHigherBranchTakesOver() {
    ExpectedTrace.of("priorities(2)[c1, a2, c3, a4]", Handover.START_FIRST)
        .tick("c1:F c3:F =F")
        .tick("c1:F c3:S a4+ a4:R =R")
        .tick("c1:F a4:R =R")
        .tick("c1:S a4! a2+ a2:R =R")
        .tick("c1:F c3:F a2! =F");
  }

  @Test
  void failOnHaltsItsSubtreeAloneAndRunsNoCatch() {
    ExpectedTrace.of("parallelAll(2)[a1, failOn(1)[tryCatchOnHalt[parallel[a2, a3], v4]]]")
        .tick("a1+ a1:R a2+ a2:R a3+ a3:R =R")
        .tick("a1:R a2:R a3:R* a2!* a3! =R")
        .tick("a1:S =S");
  }

  @Test
  void failOnLetsOtherThrowsPass() {
    ExpectedTrace.of("parallel[a1, failOn(0)[i2]]").tick("a1+ a1:R i2:S* a1! =threw(i2:S)");
  }

  @Test
  void failOnDoesNotCatchTheHookOfABranchThatItsActionHalts() {
    ExpectedTrace.of("reactiveFallback[sequence[c1, failOn(1)[a2]], parallel[a3, a4]]")
        .tick("c1:F a3+ a3:R a4+ a4:R =R")
        .tick("c1:S a3!* a4! =threw(a3!)");
  }
}
