package dev.espalier.benchmarks.rover;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.espalier.runtime.Status;
import dev.espalier.runtime.TreeListener;
import org.junit.jupiter.api.Test;

class RecordedRoverTest implements TreeListener {
  private int events;

  @Test
  void theBenchmarkDividesByTheTrueNumberOfEvents() {
    RecordedRover benchmark = new RecordedRover();
    // Every pass but the first begins in the state that the stream leaves behind.
    benchmark.recorded();
    benchmark.recorded.addListener(this);
    benchmark.recorded();
    assertEquals(RecordedRover.EVENTS, events);
  }

  @Override
  public void started(int node) {
    events++;
  }

  @Override
  public void returned(int node, Status status) {
    events++;
  }

  @Override
  public void halted(int node) {
    events++;
  }
}
