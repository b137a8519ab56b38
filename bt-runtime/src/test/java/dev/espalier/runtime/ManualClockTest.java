package dev.espalier.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManualClockTest {
  @ParameterizedTest
  @ValueSource(ints = {3, 7, 30, 60, 90, 144, 165, 240})
  void framesAddUpToEachWholeSecondOfAnHour(int hertz) {
    ManualClock clock = new ManualClock();
    for (long second = 1; second <= 3600; second++) {
      for (int frame = 0; frame < hertz; frame++) {
        clock.advanceSeconds(1.0 / hertz);
      }
      assertEquals(second * 1_000_000_000, clock.nanoTime());
    }
  }

  @Test
  void stepsBelowANanosecondAddUp() {
    ManualClock clock = new ManualClock();
    for (int step = 0; step < 1000; step++) {
      clock.advanceSeconds(1e-10);
    }
    assertEquals(100, clock.nanoTime());
  }

  @Test
  void framesOfTheRuntimeHaveLineNumbers() {
    Throwable thrown =
        assertThrows(IllegalArgumentException.class, () -> new ManualClock().advanceNanos(-1));
    assertTrue(thrown.getStackTrace()[0].getLineNumber() > 0);
  }
}
