package dev.espalier.benchmarks.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** How the suite runs a JMH class. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Workload {
  /** Whether it also runs under C1 and the interpreter when no mode is asked for. */
  boolean everyMode() default false;

  /** How many times the usual warm-up it needs. */
  int warmup() default 1;

  /** How many single shots make a round. Each has a JVM of its own. */
  int shots() default 1;

  /** Whether each round has a seed of its own, so that no one lucky tree decides. */
  boolean reseeded() default false;
}
