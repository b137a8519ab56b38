package dev.espalier.examples.vacuum;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.espalier.runtime.Behavior;
import java.util.List;
import org.junit.jupiter.api.Test;

class VacuumTest {
  private final Vacuum vacuum = new Vacuum();
  private final Behavior chores = new VacuumChores(vacuum);

  @Test
  void cleansUntilTheDirtIsGone() {
    assertEquals(
        List.of(RUNNING, RUNNING, SUCCESS), List.of(chores.tick(), chores.tick(), chores.tick()));
  }

  @Test
  void stopsCleaningWhenTheBatteryIsLow() {
    vacuum.battery = 30;

    assertEquals(RUNNING, chores.tick());
    assertEquals(FAILURE, chores.tick());
    assertEquals(2, vacuum.dirt);
  }
}
