package dev.espalier.benchmarks;

import java.util.List;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;

/**
 * One contender's time on one workload.
 *
 * @param error half the width of JMH's 99.9% confidence interval
 */
record Measurement(
    String workload, JvmMode mode, String contender, double time, double error, String unit) {

  static Measurement of(JvmMode mode, RunResult run) {
    BenchmarkParams params = run.getParams();
    List<String> name = List.of(params.getBenchmark().split("\\.", -1));
    StringBuilder workload = new StringBuilder(name.get(name.size() - 2));
    for (String key : params.getParamsKeys()) {
      workload.append(' ').append(key).append('=').append(params.getParam(key));
    }
    Result<?> result = run.getPrimaryResult();
    return new Measurement(
        workload.toString(),
        mode,
        name.get(name.size() - 1),
        result.getScore(),
        result.getScoreError(),
        result.getScoreUnit());
  }
}
