package dev.espalier.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a {@code void} method that runs when a long action is interrupted, on the same receiver. It
 * takes no parameters, or the arguments of the latest call; those of the start, if an {@link
 * OnStart} hook takes them too.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface OnHalt {
  /**
   * The names of long actions or {@link Control} methods of this class, inherited ones included.
   */
  String[] value();
}
