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

  /** If not 0, a single shot needs a JVM of its own, and a quick run starts this many. */
  int freshJvms() default 0;
}
