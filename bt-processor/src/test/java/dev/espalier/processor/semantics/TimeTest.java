package dev.espalier.processor.semantics;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The time nodes, to the nanosecond, on clocks that are negative or about to wrap around. */
@ParameterizedClass
@ValueSource(
    longs = {0, -1, -2_000_000, Long.MAX_VALUE, Long.MAX_VALUE - 2_000_000, Long.MIN_VALUE})
class TimeTest {
  private static final long JUST_UNDER_4_MS = 3_999_999;

  private final long start;

  TimeTest(long start) {
    this.start = start;
  }

  @Test
  void sleepRunsUntilItsTimeHasPassed() {
    almostFourMillisAfter("sleep(4)", "=R").tick("=R").after(1, NANOSECONDS).tick("=S").tick("=R");
  }

  @Test
  void timeoutHaltsItsChildWithoutTickingIt() {
    almostFourMillisAfter("timeout(4)[a1]", "a1+ a1:R =R")
        .tick("a1:R =R")
        .after(1, NANOSECONDS)
        .tick("a1! =F")
        .tick("a1+ a1:R =R");
  }

  @Test
  void delayStartsAnewAfterAHalt() {
    almostFourMillisAfter("delay(4)[a1]", "=R")
        .tick("=R")
        .after(1, NANOSECONDS)
        .tick("a1+ a1:R =R")
        .halt("a1! =H")
        .tick("=R");
  }

  @Test
  void cooldownFollowsASuccessAndOutlastsAHaltButNotAReset() {
    almostFourMillisAfter("cooldown(4)[i1]", "i1:S =S")
        .halt("=H")
        .tick("=F")
        .after(1, NANOSECONDS)
        .tick("i1:F =F")
        .tick("i1:S =S")
        .reset("=H")
        .tick("i1:S =S");
  }

  @Test
  void rateLimitWaitsAPeriodFromTheLastStart() {
    almostFourMillisAfter("rateLimit(250)[a1]", "a1+ a1:R =R")
        .tick("a1:S =S")
        .tick("=R")
        .halt("=H")
        .tick("=R")
        .after(1, NANOSECONDS)
        .tick("a1+ a1:F =F");
  }

  @Test
  void throttleRepeatsTheResultOfTheLastStartIfThereWasOne() {
    almostFourMillisAfter("throttle(250)[a1]", "a1+ a1:F =F")
        .tick("=F")
        .after(1, NANOSECONDS)
        .tick("a1+ a1:R =R")
        .halt("a1! =H")
        .tick("=R");
  }

  @Test
  void aTimeIsReadFromTheRobotWhenItsNodeStarts() {
    // A reading is one more than the milliseconds that it stands for.
    ExpectedTrace.startingAt(start, "timeoutRead:n1[a1]")
        .reading("n1", 5)
        .tick("a1+ a1:R =R")
        .reading("n1", 1)
        .after(JUST_UNDER_4_MS, NANOSECONDS)
        .tick("a1:R =R")
        .after(1, NANOSECONDS)
        .tick("a1! =F")
        .tick("=F");
  }

  @Test
  void aConstantZeroIsNoLimit() {
    ExpectedTrace.startingAt(start, "timeout(0)[p1]")
        .tick("p1:R =R")
        .after(1_000_000, MILLISECONDS)
        .tick("p1:R =R");
  }

  private ExpectedTrace almostFourMillisAfter(String tree, String firstTick) {
    return ExpectedTrace.startingAt(start, tree)
        .tick(firstTick)
        .after(JUST_UNDER_4_MS, NANOSECONDS);
  }
}
