package dev.espalier.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method that takes a {@code TreeBuilder} and returns a tree. The processor reads
 * its source and writes a {@code Behavior} class into the same package. The method itself never
 * runs.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface BehaviorTree {
  /**
   * The name of the generated class. By default it is the name of the robot class plus that of the
   * method.
   */
  String value() default "";

  /** The order of start and halt when one branch takes over from another. */
  Handover handover() default Handover.HALT_FIRST;

  /**
   * As {@link Action#onlyIf}, for every action of the tree. Clean-up that a halt runs is exempt.
   */
  String[] onlyIf() default {};

  /** As {@link #onlyIf}, for conditions that must be false. */
  String[] unless() default {};

  /** The actions that the tree's guards do not hold for, such as a brake, by their names. */
  String[] except() default {};

  /** The time that the leaves' budgets must fit, along the worst path of one tick. */
  long maxMicros() default -1;

  /**
   * Whether the generated class is a {@code TracedBehavior}, which can be listened to and recorded.
   * If not, it holds no code for that.
   */
  boolean traced() default false;
}
