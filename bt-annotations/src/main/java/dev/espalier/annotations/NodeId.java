package dev.espalier.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the XML nodes that a leaf, a control or a subtree method stands for, in place of its own
 * name. It can also replace a built-in node.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface NodeId {
  /** The IDs, exactly as the XML writes them. */
  String[] value();
}
