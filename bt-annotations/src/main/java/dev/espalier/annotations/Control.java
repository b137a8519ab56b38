package dev.espalier.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a decorator or control node of your own. The method returns a {@code Status} and takes a
 * {@code Child} (a decorator) or {@code Children} (a control node). It is called on every tick of
 * its node and may have hooks, like a long action. When it ends or is halted, its running children
 * are halted first and then its hooks run.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Control {
  /**
   * The longest that one call takes, with its hooks but without its children, for the proof of a
   * tree's {@code maxMicros}.
   */
  long maxMicros() default -1;
}
