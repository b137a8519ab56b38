package dev.espalier.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks something that the robot does. The return type gives its kind:
 *
 * <ul>
 *   <li>{@code void} or {@code boolean}: instant, it ends in the call. {@code void} succeeds.
 *   <li>{@code Status}: long, it is called on every tick until it stops returning RUNNING or is
 *       halted. If it has no hooks and its body cannot return RUNNING, it is instant.
 *   <li>{@code Future} or {@code CompletionStage}: long, it is called once and then polled, first
 *       in the same tick. A halt cancels it. A {@code Boolean} or {@code Status} value decides, any
 *       other value succeeds, a job cancelled elsewhere fails, and a job that threw counts as a
 *       leaf that threw.
 * </ul>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Action {
  /** For {@link #uses}: the action moves nothing, so it halts no branch before it starts. */
  String NOTHING = "(nothing)";

  /**
   * Conditions that must hold. They are true when the action starts, and the tree has found them
   * true in every tick in which the action is called or left running. A name is that of a
   * {@code @Condition} without parameters, of the action's receiver or else of the robot. Fields
   * may lead to it, as in {@code "arm.isStowed"}.
   */
  String[] onlyIf() default {};

  /** As {@link #onlyIf}, for conditions that must be false. */
  String[] unless() default {};

  /**
   * Resources, by any names, or {@link #NOTHING}. Two actions that use one resource are never
   * active together. {@code "this"} means the receiver: two are one resource unless they lie in
   * different final fields or at different constant indexes, or their types rule it out.
   */
  String[] uses() default {};

  /**
   * The longest that one call takes, its hooks included, for the proof of a tree's {@code
   * maxMicros}.
   */
  long maxMicros() default -1;
}
