package dev.espalier.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a test. It returns {@code boolean}, or a {@code Status} that the processor can prove from
 * the method body is never RUNNING. Overrides are conditions too.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Condition {
  /** The longest that one call takes, for the proof of a tree's {@code maxMicros}. */
  long maxMicros() default -1;
}
