package dev.espalier.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a {@code void} method that runs before the first call of a long action, on the same
 * receiver. It takes no parameters, or those of the action. The action counts as started from here
 * on, even if this hook throws.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface OnStart {
  /**
   * The names of long actions or {@link Control} methods of this class, inherited ones included.
   */
  String[] value();
}
