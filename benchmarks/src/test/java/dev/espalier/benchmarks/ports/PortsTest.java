package dev.espalier.benchmarks.ports;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class PortsTest {
  @Test
  void everyContenderDrivesAsFar() {
    long driven = new Ports().generated();

    assertTrue(driven > 0);
    assertEquals(driven, new Ports().portsOnFields());
    assertEquals(driven, new Ports().portsOnKeys());
    assertEquals(driven, new Ports().scripts());
  }
}
