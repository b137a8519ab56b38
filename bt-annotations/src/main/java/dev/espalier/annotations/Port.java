package dev.espalier.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says how a parameter is bound to an attribute in XML. Without it, the parameter's name is that of
 * the port, ignoring case and underscores.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Port {
  /** The name of the port, exactly as the XML writes it. */
  String value() default "";

  /** What stands for the attribute where it is left out: a literal, or a key in braces. */
  String defaultValue() default "";

  /**
   * Whether this is an input that may be missing or unset. It then gets its default, or else null.
   * A key parameter that is optional is only read.
   */
  boolean optional() default false;
}
