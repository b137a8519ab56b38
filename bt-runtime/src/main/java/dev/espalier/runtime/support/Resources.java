package dev.espalier.runtime.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * What the actions of a generated tree use, for the proofs of another tree that nests it. A tree
 * without this has actions, of which none declares a resource.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Resources {
  /** The names in their {@code uses}. */
  String[] value() default {};

  /**
   * {@code "UNDECLARED"} if an action does not say what it uses, and {@code "ALL"} if one counts as
   * using every resource.
   */
  String others() default "NONE";
}
