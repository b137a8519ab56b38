package dev.espalier.processor.semantics;

import org.junit.jupiter.api.Test;

/** How a tree stops: by a halt, a request for one, or a throw. */
class StoppingTest {
  @Test
  void aResultRunsTheEndHooksAndAHaltRunsTheHaltHooksFirst() {
    ExpectedTrace.of("h1")
        .tick("h1+ h1++ h1:S h1. h1.. =S")
        .halt("=H")
        .tick("h1+ h1++ h1:R =R")
        .halt("h1! h1!! h1. h1.. =H")
        .halt("=H");
  }

  @Test
  void aThrowHaltsEveryRunningActionInTreeOrderWithTheThrower() {
    ExpectedTrace.of("parallel[a1, a2, a3]")
        .tick("a1+ a1:R a2+ a2:R a3+ a3:R =R")
        .tick("a1:R a2:S* a1! a2! a3! =threw(a2:S)")
        .halt("=H")
        .tick("a1+ a1:R a2+* a1! a2! =threw(a2+)");
  }

  @Test
  void aHookThatThrowsKeepsNoOtherFromRunningAndIsSuppressed() {
    ExpectedTrace.of("onEnd:n1[parallel[h1, e2]]")
        .tick("h1+ h1++ h1:R e2:R =R")
        .tick("h1:R* h1!* h1!! h1.* h1.. e2.* n1:S =threw(h1:R,h1!,h1.,e2.)")
        .tick("h1+ h1++ h1:R e2:R =R")
        .halt("h1! h1!!* h1. h1.. e2. n1:S* =threw(h1!!,n1:S)")
        .halt("=H");
  }

  @Test
  void anActionWhoseEndHookThrowsIsNotHaltedAsWell() {
    ExpectedTrace.of("h1").tick("h1+ h1++ h1:S h1.* h1.. =threw(h1.)").halt("=H");
  }

  @Test
  void noCatchRunsForAThrow() {
    ExpectedTrace.of("tryCatchOnHalt[a1, i1]")
        .tick("a1+ a1:R* a1! =threw(a1:R)")
        .tick("a1+ a1:R =R")
        .halt("a1!* =threw(a1!)")
        .tick("a1+ a1:R =R")
        .halt("a1! i1:S =H");
  }

  @Test
  void aControlMethodCannotSwallowWhatItsChildThrows() {
    ExpectedTrace.of("stubborn:n1[a1, a2]").tick("n1+ n1? a1+ a1:R* a1! n1! =threw(a1:R)");
  }

  @Test
  void aControlNodeThatEndsHaltsItsChildrenBeforeItsHooksRun() {
    ExpectedTrace.of("backwards:n1[c1, a1]").tick("n1+ n1++ n1? a1+ a1:R c1:S a1! n1. n1.. =S");
  }

  @Test
  void afterARequestNoFurtherLeafIsCalledAndTheTickFails() {
    ExpectedTrace.of("parallel[a1, i1, a2]")
        .tick("a1+ a1:R i1:S^ a1! =F")
        .tick("a1+^ a1! =F")
        .tick("a1+ a1:S i1:S a2+ a2:S^ =F")
        .tick("a1+ a1:S i1:S a2+ a2:S =S");
  }

  @Test
  void aRequestFromTheHaltedActionKeepsItsSuccessorFromStarting() {
    ExpectedTrace.of("reactiveFallback[sequence[c1, a1], a2]")
        .tick("c1:F a2+ a2:R =R")
        .tick("c1:S a2!^ =F");
  }

  @Test
  void cleanUpStillRunsAfterARequest() {
    ExpectedTrace.of("onEnd:n1[tryCatchOnHalt[a1, sequence[i1, a2]]]")
        .tick("a1+ a1:R^ a1! i1:S a2+ a2:R a2! n1:S =F");
  }

  @Test
  void aCatchInTheAbandonedBranchStillHaltsALaterBranchFirst() {
    ExpectedTrace.of("reactiveFallback[sequence[c1, tryCatchOnHalt[c2, a1]], a2]")
        .tick("c1:F a2+ a2:R =R")
        .tick("c1:S c2:F^ a2! a1+ a1:R a1! =F");
  }

  @Test
  void aNodeThatIsReachedAfterARequestOwesNoCleanUp() {
    ExpectedTrace.of("sequence[i1, onEnd:n1[a1]]").tick("i1:S^ =F");
    ExpectedTrace.of("sequence[i1, tryCatchOnHalt[a1, i2]]").tick("i1:S^ =F");
  }

  @Test
  void aThrottledStartThatIsCutShortDoesNotCount() {
    ExpectedTrace.of("throttle(1)[c1]").tick("c1:S* =threw(c1:S)").tick("c1:F =F").tick("=F");
    ExpectedTrace.of("throttle(1)[p1]").tick("p1:S* =threw(p1:S)").tick("p1:F =F").tick("=F");
  }

  @Test
  void everyStopOfTheWholeTreeResetsTheTurnOfARoundRobin() {
    ExpectedTrace.of("roundRobin[i1, i2, i3]")
        .tick("i1:S =S")
        .tick("i2:S^ =F")
        .tick("i1:S =S")
        .tick("i2:S* =threw(i2:S)")
        .tick("i1:S =S")
        .halt("=H")
        .tick("i1:S =S");
  }

  @Test
  void aNestedBehaviorIsHaltedAndResetWithItsTree() {
    ExpectedTrace.of("sequence[b1, b2]").tick("b1:S b2:R =R").reset("b2! b1~ b2~ =H");
  }
}
