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

  /** The types by which actions that use {@code "this"} know the tree's robot. */
  String[] robot() default {};

  /** The types of the other objects that such actions run on. */
  String[] receivers() default {};

  /**
   * {@code "UNDECLARED"} if an action does not say what it uses, and {@code "ALL"} if one counts as
   * using every resource.
   */
  String others() default "NONE";
}
