package dev.espalier.benchmarks;

/** How long the suite measures. */
enum Effort {
  FULL(5, 1200, 4, 250),
  QUICK(1, 800, 4, 150),
  SMOKE(1, 0, 1, 1);

  /** How often each contender has a turn, in a JVM of its own. */
  final int rounds;

  final int warmupMillis;
  final int iterations;
  final int iterationMillis;

  Effort(int rounds, int warmupMillis, int iterations, int iterationMillis) {
    this.rounds = rounds;
    this.warmupMillis = warmupMillis;
    this.iterations = iterations;
    this.iterationMillis = iterationMillis;
  }
}
