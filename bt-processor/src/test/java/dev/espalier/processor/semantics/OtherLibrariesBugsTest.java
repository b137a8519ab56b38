package dev.espalier.processor.semantics;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.espalier.annotations.Handover;
import org.junit.jupiter.api.Test;

/** What went wrong for users of other libraries, each with the address of its report. */
class OtherLibrariesBugsTest {
  /** github.com/BehaviorTree/BehaviorTree.CPP/issues/1031 */
  @Test
  void theOldActionIsHaltedBeforeTheNewOneStarts() {
    ExpectedTrace.of("reactiveFallback[sequence[c1, a1], a2]")
        .tick("c1:F a2+ a2:R =R")
        .tick("c1:S a2! a1+ a1:R =R");
  }

  @Test
  void theOrderOfBehaviorTreeCppCanStillBeHad() {
    ExpectedTrace.of("reactiveFallback[sequence[c1, a1], a2]", Handover.START_FIRST)
        .tick("c1:F a2+ a2:R =R")
        .tick("c1:S a1+ a1:R a2! =R");
  }

  /** github.com/BehaviorTree/BehaviorTree.CPP/issues/36 */
  @Test
  void navigationStopsBeforeARecoveryMovesTheRobot() {
    ExpectedTrace.of("reactiveSequence[fallback[c1, sequence[a1, a2]], a3]")
        .tick("c1:S a3+ a3:R =R")
        .tick("c1:F a3! a1+ a1:R =R")
        .tick("a1:S a2+ a2:S a3+ a3:R =R");
  }

  /** github.com/splintered-reality/py_trees/issues/49 */
  @Test
  void aHigherBranchThatIsMerelyTriedInterruptsNothing() {
    ExpectedTrace.of("reactiveFallback[sequence[i1, c1], a1]")
        .tick("i1:S c1:F a1+ a1:R =R")
        .tick("i1:S c1:F a1:R =R")
        .tick("i1:S c1:S a1! =S");
  }

  /** github.com/personalrobotics/ada_feeding/pull/103 */
  @Test
  void theMotionStopsBeforeTheCleanUpAroundIt() {
    ExpectedTrace.of("onEnd:n1[tryCatchOnHalt[onEnd:n2[a1], i1]]")
        .tick("a1+ a1:R =R")
        .halt("a1! n2:S i1:S n1:S =H");
  }

  /** github.com/BehaviorTree/BehaviorTree.CPP/issues/755 */
  @Test
  void aReactiveSequenceMayHaveSeveralLongChildren() {
    ExpectedTrace.of("reactiveSequence[fallback[c1, a1], a2]")
        .tick("c1:F a1+ a1:R =R")
        .tick("a1:S a2+ a2:R =R")
        .tick("c1:S a2:R =R")
        .tick("c1:F a2! a1+ a1:R =R");
  }

  /** github.com/BehaviorTree/BehaviorTree.CPP/issues/966 */
  @Test
  void parallelAllFailsWhenFailuresReachItsCount() {
    ExpectedTrace.of("parallelAll(2)[c1, c2, a1]")
        .tick("c1:F c2:S a1+ a1:S =S")
        .tick("c1:F c2:F a1+ a1:R =R")
        .tick("a1:S =F");
  }

  /** github.com/BehaviorTree/BehaviorTree.CPP/issues/819 */
  @Test
  void aFinishedChildStaysFinishedExceptInAReactiveParallel() {
    ExpectedTrace.of("parallel[fallback[c1, p1], fallback[c2, p2]]")
        .tick("c1:F p1:R c2:S =R")
        .tick("p1:R =R");
    ExpectedTrace.of("reactiveParallel[fallback[c1, p1], fallback[c2, p2]]")
        .tick("c1:F p1:R c2:S =R")
        .tick("p1:S c2:F p2:R =R");
  }

  /** github.com/libgdx/gdx-ai/issues/132 and 114 */
  @Test
  void aTreeIsWholeAfterARunAndAfterAReset() {
    String round = "a1+ a1:S c1:S a2+ a2:S i1:S =S";
    ExpectedTrace.of("sequence[parallel[a1, sequence[c1, a2]], i1]")
        .tick(round)
        .tick(round)
        .tick("a1+ a1:S c1:S a2+ a2:R =R")
        .reset("a2! =H")
        .tick(round);
  }

  /** github.com/BehaviorTree/BehaviorTree.CPP/pull/329 */
  @Test
  void onlyASequenceWithMemoryResumesAfterAHaltAndNotAfterAReset() {
    ExpectedTrace.of("reactiveSequence[c1, sequence[p1, a2, p3]]")
        .tick("c1:S p1:S a2+ a2:R =R")
        .tick("c1:F a2! =F")
        .tick("c1:S p1:R =R");
    ExpectedTrace.of("reactiveSequence[c1, sequenceWithMemory[p1, a2, p3]]")
        .tick("c1:S p1:R =R")
        .tick("c1:S p1:S a2+ a2:R =R")
        .tick("c1:F a2! =F")
        .tick("c1:S a2+ a2:R =R")
        .reset("a2! =H")
        .tick("c1:S p1:R =R");
  }

  /** github.com/ros-navigation/navigation2/issues/2272 */
  @Test
  void aPlannerThatThrowsStopsTheDrive() {
    ExpectedTrace.of("pipelineSequence[i1, a1]")
        .tick("i1:S a1+ a1:R =R")
        .tick("i1:S* a1! =threw(i1:S)")
        .tick("i1:S a1+ a1:R =R");
  }

  /** github.com/libgdx/gdx-ai/issues/109 */
  @Test
  void anEndlessLoopOverInstantLeavesYields() {
    ExpectedTrace.of("retryForever[sequence[i1, c1]]").tick("i1:F =R").tick("i1:F =R");
  }

  /** github.com/BehaviorTree/BehaviorTree.CPP/issues/781 and 57 */
  @Test
  void aTimeoutFollowsTheCallersClockAndActsOnlyInATick() {
    ExpectedTrace.of("sequence[timeout(30000)[retry(2)[a1]]]")
        .tick("a1+ a1:R =R")
        .after(29_999, MILLISECONDS)
        .tick("a1:F a1+ a1:R =R")
        .after(1, MILLISECONDS)
        .tick("a1! =F");
  }

  /** github.com/ros-navigation/navigation2/issues/6426 */
  @Test
  void aJobThatIsHaltedInTheTickOfItsStartIsCancelled() {
    ExpectedTrace.of("race[s1, succeed]").tick("s1> s1:R s1x =S").tick("s1> s1:R s1x =S");
  }
}
