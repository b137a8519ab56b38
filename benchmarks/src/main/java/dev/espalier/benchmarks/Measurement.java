package dev.espalier.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;

/** One contender's times on one workload, one for each round. */
record Measurement(
    String workload, JvmMode mode, String contender, List<Double> times, String unit) {
  /** Compares round by round: what is measured within seconds meets the machine in one mood. */
  List<Double> against(Measurement other, DoubleBinaryOperator comparison) {
    return IntStream.range(0, times.size())
        .mapToObj(round -> comparison.applyAsDouble(times.get(round), other.times.get(round)))
        .toList();
  }

  String figure() {
    return summary(times) + " " + unit;
  }

  /** The median, and the range if there is one. */
  static String summary(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    int last = sorted.size() - 1;
    double median = (sorted.get(last / 2) + sorted.get((last + 1) / 2)) / 2;
    return sorted.get(0).equals(sorted.get(last))
        ? String.format(Locale.ROOT, "%.2f", median)
        : String.format(Locale.ROOT, "%.2f (%.2f-%.2f)", median, sorted.get(0), sorted.get(last));
  }
}
