package dev.espalier.compiler.internal.finding;

/** The wordings of the processor itself, and of what it finds as it resolves Java source. */
public final class JavaMessages {
  // The compiler and the files that it writes.
  public static final Message NO_COMPILER =
      Problem.NO_SOURCE.says(
          "Espalier reads the source of trees with the JDK's parser, and this JVM has none.",
          "run the compiler on a full JDK, 17 or later.");
  public static final Message SOURCE_WITHHELD =
      Problem.NO_SOURCE.says(
          "This compiler does not give Espalier the source of %s, or the JDK cannot parse it.",
          "correct any syntax errors, and run the compiler on a JDK as new as the source. If that is so, name the source root: -A%s=DIR.");
  public static final Message TREE_NAME_TAKEN =
      Problem.BAD_TREE_NAME.says(
          "There already is a class or tree named %s.",
          "choose another name: @BehaviorTree(\"Name\").");
  public static final Message TREE_NAME_INVALID =
      Problem.BAD_TREE_NAME.says(
          "\"%s\" is not a valid name for a class.",
          "choose another name: @BehaviorTree(\"Name\").");
  public static final Message CANNOT_WRITE =
      Problem.CANNOT_WRITE.says(
          "The compiler could not write %s: %s",
          "see that the output folders of the build can be written to, and that the disk has room.");
  public static final Message STALE_TREE =
      Problem.STALE_TREE.says(
          "%s changes a subtree, a contract or a hook that the trees of %s were made from, and is being compiled without them. They keep their old code and proofs.",
          "compile %2$s again together with this file, or rebuild the project.");
  public static final Message STACK_OVERFLOW =
      TreeMessages.tooLarge("This code is nested too deeply for the compiler's stack.");
  public static final Message INTERNAL_ERROR =
      Problem.INTERNAL_ERROR.says(
          "Espalier failed on this code: %s", "please report it, with this message.");

  // Names and calls.
  public static final Message UNKNOWN_TYPE =
      Problem.UNKNOWN_NAME.says(
          "Cannot find the type \"%s\".", "import it, or check its spelling.");
  public static final Message UNKNOWN_MEMBER =
      Problem.UNKNOWN_NAME.says(
          "Cannot find the %s \"%s\" in %s.", "check its spelling and the imports.");
  public static final Message NO_OVERLOAD =
      Problem.UNKNOWN_NAME.says("Cannot find a method %s(%s).", "call %s.");
  public static final Message NO_OVERLOAD_FOR_REFERENCE =
      Problem.UNKNOWN_NAME.says(
          "Cannot find a method %s(%s).", "call %s, in a lambda if it takes arguments.");
  public static final Message AMBIGUOUS_CALL =
      Problem.AMBIGUOUS_CALL.says(
          "Cannot tell which \"%s\" is called: %s.",
          "cast the arguments to the exact parameter types, or give the methods different names.");
  public static final Message MISREAD =
      Problem.MISREAD.says(
          "Espalier took this for %s, but to Java it is %s. The tree would not do what its source says.",
          "make the types plain, with a cast, a type argument or a lambda's parameter type; or give overloads different names.");
  public static final Message UNCONFIRMED =
      Problem.UNCONFIRMED.says(
          "Which \"%s\" is meant here depends on types that Java infers. Only javac can confirm Espalier's reading of those, in a run that writes class files.",
          "make the types plain, with a cast, a type argument or a lambda's parameter type; or give overloads different names.");
  public static final Message PRIVATE =
      Problem.INACCESSIBLE.says(
          "The %s \"%s\" is not accessible from the generated class in %s.",
          "remove \"private\" from it and from the classes around it.");
  public static final Message NOT_PUBLIC =
      Problem.INACCESSIBLE.says(
          "The %s \"%s\" is not accessible from the generated class in %s.", "make it public.");

  // Expressions that cannot be copied.
  public static final Message UNSUPPORTED_EXPRESSION =
      Problem.UNSUPPORTED_SYNTAX.says(
          "This kind of expression cannot be copied into the generated class, which is Java 8.",
          "move it into a method of the robot, and call that.");
  public static final Message INTERSECTION_RECEIVER =
      Problem.UNSUPPORTED_SYNTAX.says(
          "Java gives this receiver several types at once, and the one that the processor follows, %s, has no method \"%s\".",
          "cast the receiver to the type that has the method.");
  public static final Message NOT_STATIC =
      Problem.UNSUPPORTED_SYNTAX.says(
          "\"%s\" is not static.", "call it on the robot: r -> r.%1$s(..).");
  public static final Message NOT_AN_ARRAY =
      Problem.UNSUPPORTED_SYNTAX.says("This is not an array.", "index an array.");
  public static final Message ASSIGNS_LOCAL =
      Problem.UNSUPPORTED_SYNTAX.says(
          "A leaf cannot assign to a parameter or a local variable.",
          "assign to a field of the robot.");
  public static final Message COMPARES_BOXES =
      Problem.UNSUPPORTED_SYNTAX.says(
          "Both sides are boxes, so Java compares their identities and not their values.",
          "cast one side to %s.");

  // Allocation.
  public static final Message CREATES_OBJECT =
      Problem.ALLOCATES.says(
          "Creating this object would allocate on every tick.",
          "keep it in a static final constant or a field of the robot, and name that here.");
  public static final Message BOXES =
      Problem.ALLOCATES.says(
          "Boxing this value would allocate on every tick.",
          "use a primitive type, or keep the boxed value in a static final constant.");
  public static final Message NEEDS_BOX =
      Problem.ALLOCATES.says(
          "Java uses the %s as an object here, and boxing it would allocate on every tick.",
          "cast it to %s, for a method or field that takes that.");
  public static final Message JOINS_STRINGS =
      Problem.ALLOCATES.says(
          "Joining strings would allocate on every tick.",
          "pass the parts separately, or use a constant.");
  public static final Message APPENDS_TO_STRING =
      Problem.ALLOCATES.says("Joining strings would allocate on every tick.", "assign a constant.");
  public static final Message VARIABLE_ARGUMENTS =
      Problem.ALLOCATES.says(
          "This call with variable arguments would allocate on every tick.",
          "pass a static final array, or call a method with fixed parameters.");
  public static final Message ENUM_VALUES =
      Problem.ALLOCATES.says(
          "values() would allocate on every tick.", "keep its array in a static final constant.");

  // The signatures of leaves.
  public static final Message UNKNOWN_RETURN_TYPE =
      Problem.UNKNOWN_NAME.says(
          "Cannot find the type \"%s\".", "import it; Status is in dev.espalier.runtime.");
  public static final Message CONDITION_RETURN_TYPE =
      Problem.BAD_SIGNATURE.says(
          "The @Condition \"%s\" returns %s.", "return boolean, or dev.espalier.runtime.Status.");
  public static final Message ACTION_RETURN_TYPE =
      Problem.BAD_SIGNATURE.says(
          "The @Action \"%s\" returns %s.",
          "return void or boolean if it ends in the call; dev.espalier.runtime.Status, a Future or a CompletionStage if it takes time.");
  public static final Message CONTROL_RETURN_TYPE =
      Problem.BAD_SIGNATURE.says(
          "The @Control \"%s\" returns %s.", "return dev.espalier.runtime.Status.");
  public static final Message CONTROL_NEEDS_CHILDREN =
      Problem.BAD_SIGNATURE.says(
          "The @Control \"%s\" needs one parameter for its children.",
          "take a Child in a decorator, or Children in a control node.");
  public static final Message STATE_NOT_CONSTRUCTIBLE =
      Problem.BAD_SIGNATURE.says(
          "The tree cannot make a %s as the state of this node.",
          "use a top-level or static class with an accessible constructor that has no parameters.");

  // Contracts and hooks.
  public static final Message USES_NOTHING_AND_MORE =
      Problem.BAD_SIGNATURE.says(
          "\"%s\" uses nothing, and also \"%s\", counting the methods that it overrides.",
          "keep one of them.");
  public static final Message BUDGET_OUT_OF_RANGE =
      Problem.BAD_COUNT.says(
          "maxMicros is %s.", "use 0 to 2,147,483,647 microseconds, or leave it out.");
  public static final Message UNKNOWN_GUARD =
      Problem.UNKNOWN_GUARD.says(
          "%s names \"%s\", which is not a condition of %s.",
          "name a @Condition method that has no parameters.");
  public static final Message GUARD_OF_PART =
      Problem.UNKNOWN_GUARD.says(
          "%s names \"%s\", which is not a condition of %s.", "name it with its part: \"%s\".");
  public static final Message SUBTYPE_ADDS_CONTRACT =
      Problem.CONTRACT_LOST.says(
          "The %s of \"%s.%s\" would be lost, because the tree knows this receiver only by the type %s.",
          "state it in %4$s too, or give the receiver the type %2$s.");
  public static final Message SUBTYPE_ADDS_HOOK =
      Problem.BAD_LEAF.says(
          "The %s hook \"%s\" of %s would not run, because the tree knows this receiver only as a %s.",
          "declare the hook in %4$s and override it, or give the receiver the type %3$s.");

  private JavaMessages() {}
}
