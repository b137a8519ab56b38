package dev.espalier.benchmarks;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class RatioTableTest {
  @Test
  void eachTimeIsSetAgainstGeneratedCodeOnTheSameWorkloadAndMode() {
    var table = new RatioTable();
    table.add(new Measurement("A", JvmMode.XINT, "gdxAi", 900, 9, "ns/op"));
    table.add(new Measurement("B", JvmMode.C2, "gdxAi", 70, 1, "ns/op"));
    table.add(new Measurement("A", JvmMode.C2, "gdxAi", 100, 2, "ns/op"));
    table.add(new Measurement("A", JvmMode.XINT, "generated", 300, 3, "ns/op"));
    table.add(new Measurement("A", JvmMode.C2, "generated", 4, 0.5, "ns/op"));

    assertEquals(
        List.of(
            "| A | C2 | generated | 4.00 +- 0.50 ns/op | 1.00 |",
            "| A | C2 | gdxAi | 100.00 +- 2.00 ns/op | 25.00 |",
            "| A | XINT | generated | 300.00 +- 3.00 ns/op | 1.00 |",
            "| A | XINT | gdxAi | 900.00 +- 9.00 ns/op | 3.00 |",
            "| B | C2 | gdxAi | 70.00 +- 1.00 ns/op | |"),
        table.toMarkdown().replaceAll(" +", " ").lines().skip(2).toList());
  }
}
