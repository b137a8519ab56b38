package dev.espalier.benchmarks;

import java.util.Locale;

/**
 * One contender's time on one workload.
 *
 * @param error half the width of JMH's 99.9% confidence interval, or NaN if there is none
 */
record Measurement(
    String workload, JvmMode mode, String contender, double time, double error, String unit) {

  String figure() {
    return Double.isNaN(error)
        ? String.format(Locale.ROOT, "%.2f %s", time, unit)
        : String.format(Locale.ROOT, "%.2f +- %.2f %s", time, error, unit);
  }
}
