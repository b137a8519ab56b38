package dev.espalier.benchmarks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Sets each contender's time against that of generated code on the same workload and JVM mode. */
final class RatioTable {
  static final String BASELINE = "generated";
  private static final String ROW = "| %-36s | %-4s | %-18s | %36s | %24s |\n";

  private final List<Measurement> measurements = new ArrayList<>();

  void add(Measurement measurement) {
    measurements.add(measurement);
  }

  Optional<Measurement> find(String workload, JvmMode mode, String contender) {
    return measurements.stream()
        .filter(each -> each.workload().equals(workload) && each.mode() == mode)
        .filter(each -> each.contender().equals(contender))
        .findAny();
  }

  boolean isEmpty() {
    return measurements.isEmpty();
  }

  String toMarkdown() {
    measurements.sort(
        Comparator.comparing(Measurement::workload)
            .thenComparing(Measurement::mode)
            .thenComparing(each -> !each.contender().equals(BASELINE))
            .thenComparing(Measurement::contender));
    StringBuilder table = new StringBuilder();
    table.append(ROW.formatted("Workload", "JVM", "Contender", "Time", "Times generated"));
    table.append(ROW.formatted("---", "---", "---", "--:", "--:"));
    for (Measurement row : measurements) {
      table.append(
          ROW.formatted(row.workload(), row.mode(), row.contender(), row.figure(), ratio(row)));
    }
    return table.toString();
  }

  /** Empty if the workload has no baseline, or a filter left it out. */
  private String ratio(Measurement row) {
    return find(row.workload(), row.mode(), BASELINE)
        .map(baseline -> Measurement.summary(row.against(baseline, (time, ours) -> time / ours)))
        .orElse("");
  }
}
