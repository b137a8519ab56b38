package dev.espalier.benchmarks;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class RatioTableTest {
  @Test
  void eachTimeIsSetAgainstGeneratedCodeOnTheSameWorkloadAndMode() {
    var table = new RatioTable();
    table.add(new Measurement("A", JvmMode.XINT, "gdxAi", List.of(900.0), "ns/op"));
    table.add(new Measurement("B", JvmMode.C2, "gdxAi", List.of(70.0), "ns/op"));
    table.add(new Measurement("A", JvmMode.C2, "gdxAi", List.of(100.0), "ns/op"));
    table.add(new Measurement("A", JvmMode.XINT, "generated", List.of(300.0), "ns/op"));
    table.add(new Measurement("A", JvmMode.C2, "generated", List.of(4.0), "ns/op"));

    assertEquals(
        List.of(
            "| A | C2 | generated | 4.00 ns/op | 1.00 |",
            "| A | C2 | gdxAi | 100.00 ns/op | 25.00 |",
            "| A | XINT | generated | 300.00 ns/op | 1.00 |",
            "| A | XINT | gdxAi | 900.00 ns/op | 3.00 |",
            "| B | C2 | gdxAi | 70.00 ns/op | |"),
        table.toMarkdown().replaceAll(" +", " ").lines().skip(2).toList());
  }

  @Test
  void theRatioIsTheMedianOfThoseOfTheRounds() {
    var table = new RatioTable();
    table.add(new Measurement("A", JvmMode.C2, "generated", List.of(4.0, 8.0, 5.0), "ns/op"));
    table.add(new Measurement("A", JvmMode.C2, "gdxAi", List.of(80.0, 168.0, 150.0), "ns/op"));

    assertEquals(
        List.of("| A | C2 | gdxAi | 150.00 (80.00-168.00) ns/op | 21.00 (20.00-30.00) |"),
        table.toMarkdown().replaceAll(" +", " ").lines().skip(3).toList());
  }
}
