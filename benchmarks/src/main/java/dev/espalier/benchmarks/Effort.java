package dev.espalier.benchmarks;

/** How long the suite measures. */
enum Effort {
  FULL(3, 4000, 5, 1000, 5),
  QUICK(1, 800, 5, 150, 1),
  SMOKE(1, 0, 1, 1, 1);

  final int forks;
  final int warmupMillis;
  final int iterations;
  final int iterationMillis;

  /** How often to run what is timed one call at a time. */
  final int shots;

  Effort(int forks, int warmupMillis, int iterations, int iterationMillis, int shots) {
    this.forks = forks;
    this.warmupMillis = warmupMillis;
    this.iterations = iterations;
    this.iterationMillis = iterationMillis;
    this.shots = shots;
  }
}
