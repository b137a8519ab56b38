package dev.espalier.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Compiles a tree from a BehaviorTree.CPP file, for the robot class that carries this annotation.
 * The processor writes a {@code Behavior} class into the same package.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
@Repeatable(XmlTrees.class)
public @interface XmlTree {
  /**
   * The name of the generated class. By default it is the name of the robot class plus {@code
   * Tree}.
   */
  String value() default "";

  /** The file, beside the robot's source file or among the resources. */
  String file();

  /** The ID of the tree. By default it is the file's main tree. */
  String tree() default "";

  /** Further files, and folders of files, that hold subtrees. */
  String[] with() default {};

  /**
   * The keys that the application writes through the generated setters, before the tree reads them.
   */
  String[] inputs() default {};

  /** The release that the file was written for. The compiler asks for it if it needs to know. */
  Release writtenFor() default Release.UNSTATED;

  /** The order of start and halt when one branch takes over from another. */
  Handover handover() default Handover.HALT_FIRST;

  /** As {@link BehaviorTree#onlyIf}. */
  String[] onlyIf() default {};

  /** As {@link BehaviorTree#unless}. */
  String[] unless() default {};

  /** As {@link BehaviorTree#except}. */
  String[] except() default {};

  /** As {@link BehaviorTree#maxMicros}. */
  long maxMicros() default -1;

  /** As {@link BehaviorTree#traced}. */
  boolean traced() default false;
}
