package dev.espalier.compiler.internal.finding;

/** What is said about tree methods and the builder calls in them. */
public final class BuilderMessages {
  // Fixes for the number of a composite's children.
  public static final String ADD_BRANCH = "add a branch with .when(..).";
  public static final String ADD_OPTION = "add one with .option(..).";
  public static final String ADD_CHILD =
      "add a child with .condition(..), .action(..) or .child(..).";
  public static final String GROUP_CHILDREN = "group some of them under a sequence.";

  // The declarations of tree methods and subtree methods.
  public static final Message TREE_NOT_STATIC = badTreeMethod("is not static");
  public static final Message TREE_PARAMETERS =
      badTreeMethod("must take just a TreeBuilder of its robot");
  public static final Message TREE_RESULT = badTreeMethod("does not return a Node");
  public static final Message SUBTREE_NOT_STATIC =
      Problem.BAD_SIGNATURE.says(
          "The subtree method \"%s\" is not static.",
          "make it static; its leaves get the robot as their parameter.");
  public static final Message SUBTREE_WITHOUT_SOURCE =
      Problem.NO_SOURCE.says(
          "The source of \"%s\" is not part of this compilation.",
          "keep subtree methods in the module of their tree and build it whole, or compile that part as a tree of its own and use .behavior(..). If the compiler is not javac, name the source root: -A%s=DIR.");
  public static final Message RECURSIVE_SUBTREE =
      Problem.RECURSIVE_SUBTREE.says(
          "A subtree contains itself: %s.", "use repeat(..), retry(..) or a for loop instead.");

  // Limits.
  public static final Message TOO_MANY_STEPS =
      TreeMessages.tooLarge(
          "Building this tree takes more than 2,000,000 steps; does this loop end?");
  public static final Message CALLS_TOO_DEEP =
      TreeMessages.tooLarge(
          "Subtree methods call each other more than 2,000 deep; does this recursion end?");
  public static final Message VALUE_TOO_LARGE =
      TreeMessages.tooLarge(
          "With its variables written out, this value has more than 2,000 operands.");

  // Statements and expressions.
  public static final Message NO_RETURN =
      Problem.UNSUPPORTED_SYNTAX.says("This body returns no tree.", "end it with a return.");
  public static final Message BAD_STATEMENT =
      Problem.UNSUPPORTED_SYNTAX.says(
          "A tree method never runs, so it cannot hold this statement.",
          "use local variables, if and for over constants, and a return; move other code into an action.");
  public static final Message RESULT_DROPPED =
      Problem.RESULT_DROPPED.says(
          "The result of this call is dropped. Nodes are values, so the call changes nothing.",
          "chain it, or assign it: steps = steps.action(..).");
  public static final Message NOT_A_VALUE =
      Problem.UNSUPPORTED_SYNTAX.says("%s is not a plain value.", "write a constant.");
  public static final Message COMPILE_TIME_ONLY =
      Problem.UNSUPPORTED_SYNTAX.says(
          "\"%s\" exists only at compile time, so it cannot be part of this expression.",
          "pass it to the builder as it is.");
  public static final Message BAD_INDEX =
      Problem.BAD_COUNT.says("This index is outside the array.", "keep it below %s.");
  public static final Message NOT_A_NODE =
      notANode(
          "build one here, such as bt.sequence().action(..), or call a static method that takes the builder.");
  public static final Message DECORATOR_AS_NODE =
      notANode("give the decorator its child, with .action(..) or .child(..).");
  public static final Message WHEN_AS_NODE = notANode("add .then(..).");
  public static final Message LAMBDA_AS_NODE =
      notANode("add a leaf with .condition(..) or .action(..).");

  // What must be known at compile time.
  public static final Message NOT_CONSTANT =
      notConstant("%s", "use a literal, a static final constant or a parameter of the subtree.");
  public static final Message NOT_CONSTANT_OR_READ =
      notConstant("%s", "use a constant, or have it read when the node starts: r -> %s.");
  public static final Message CLASS_NOT_CONSTANT =
      notConstant("The class of failOn", "write it out, as in IOException.class.");
  public static final Message CASE_NOT_CONSTANT =
      notConstant("A case", "name a constant of the enum.");
  public static final Message TEST_NOT_CONSTANT =
      notConstant(
          "A test that shapes the tree",
          "to choose at run time, use bt.when(..) or bt.forEachIndex(..).");
  public static final Message ARRAY_NOT_CONSTANT =
      notConstant(
          "The items of this array",
          "write them here; for items known at run time, use bt.forEachIndex(..).");
  public static final Message LOOP_NOT_CONSTANT =
      notConstant(
          "The items of a for loop",
          "loop over an enum's values(), List.of(..) or an array written here; for items known at run time, use bt.forEach(..).");
  public static final Message INDEX_NOT_CONSTANT =
      notConstant(
          "This index", "to choose at run time, keep the table in a static final constant.");
  public static final Message KEPT_NOT_CONSTANT =
      notConstant(
          "A value that a tree method keeps or passes on",
          "tree methods never run, so write this inside the leaf's lambda, or keep it in a static final constant.");

  // The grammar of the builder.
  public static final Message UNKNOWN_CALL =
      Problem.UNSUPPORTED_SYNTAX.says(
          "%s(..) is not part of the builder here.", "use a method of %s.");
  public static final Message CALL_NOT_NESTED =
      Problem.UNSUPPORTED_SYNTAX.says(UNKNOWN_CALL.what(), "nest it: .child(bt.%1$s(..)).");
  public static final Message CALL_ON_VALUE =
      Problem.UNSUPPORTED_SYNTAX.says(
          ".%s(..) cannot be called here, because a tree method never runs.",
          "pass the value to the builder as it is.");
  public static final Message CALL_ON_WHEN =
      Problem.UNSUPPORTED_SYNTAX.says(CALL_ON_VALUE.what(), "add .then(..).");
  public static final Message CALL_ON_NODE =
      Problem.UNSUPPORTED_SYNTAX.says(
          "This node is finished, so .%s(..) cannot follow it.",
          "a decorator has one child: put several under a sequence, and write decorators before their child.");
  public static final Message MISSING_ARGUMENT =
      Problem.UNSUPPORTED_SYNTAX.says(
          "%s(..) lacks an argument.", "see its parameters in TreeBuilder.");
  public static final Message TEST_ACTS =
      Problem.IMPURE_TEST.says(
          "A subtree under .condition(..) must be a pure test, but %s (%s) acts.",
          "add it with .child(..), or take that node out.");
  public static final Message TEST_MAY_RUN =
      Problem.IMPURE_TEST.says(
          "A subtree under .condition(..) must be a pure test, but %s (%s) can return RUNNING.",
          TEST_ACTS.fix());
  public static final Message FOR_EACH_NEEDS_LIST =
      Problem.BAD_LEAF.says(
          "forEach needs a List, but this is a %s.",
          "for an array, write forEachIndex(r -> r.array.length, i -> ..).");
  public static final Message SWITCH_NEEDS_ENUM =
      Problem.BAD_LEAF.says(
          "switchOn needs an enum, but this is a %s.",
          "use an enum, or a reactiveFallback with a condition for each case.");
  public static final Message MISSING_CASE =
      Problem.MISSING_CASE.says(
          "switchOn has no case for %s.", "add .when(%s, ..), or end it with .otherwise(..).");
  public static final Message DUPLICATE_CASE =
      Problem.DUPLICATE_CASE.says("switchOn already has a case for %s.", "remove one of the two.");

  // Numbers.
  public static final Message BAD_UNIT =
      Problem.BAD_COUNT.says(
          "This is not a unit of time.", "use a java.util.concurrent.TimeUnit, such as SECONDS.");
  public static final Message BAD_TIME =
      Problem.BAD_COUNT.says("The time of %s is %s.", "use a finite amount of 0 or more.");
  public static final Message ZERO_TIMEOUT =
      Problem.BAD_COUNT.says(
          "The time of timeout comes out as 0, which would be no limit at all.",
          "divide as doubles, as in millis / 1000.0, or use a smaller unit; for no limit, write 0 itself.");
  public static final Message BAD_RATE =
      Problem.BAD_COUNT.says(
          "The rate of %s is %s.", "use a finite number of starts per second, above 0.");
  public static final Message BAD_PROBABILITY =
      Problem.BAD_COUNT.says("The probability is %s.", "use a number from 0 to 1.");
  public static final Message BAD_WEIGHT =
      Problem.BAD_COUNT.says("The weight is %s.", "use a finite number of 0 or more.");
  public static final Message ZERO_WEIGHTS =
      Problem.BAD_COUNT.says(
          "All weights are 0, so no option can be drawn.", "give one of them a weight above 0.");
  public static final Message BAD_ROUNDS =
      Problem.BAD_COUNT.says("The count of %s is %s.", "use 0 or more, or %1$sForever().");
  public static final Message BAD_RETRIES =
      Problem.BAD_COUNT.says("The count of %s is %s.", "use 0 or more retries.");
  public static final Message THRESHOLD_TOO_LOW =
      Problem.BAD_COUNT.says(
          "The count of %s is %s.", "use a count from 1 to %s, the number of its children.");
  public static final Message THRESHOLD_TOO_HIGH =
      Problem.BAD_COUNT.says(
          "The count of %s is %s, which it can never reach.", THRESHOLD_TOO_LOW.fix());

  // Lambdas and method references.
  public static final Message NOT_A_LAMBDA =
      Problem.BAD_LEAF.says(
          "The processor has to see the code of this argument.",
          "write a method reference or a lambda here; add a node with .child(..).");
  public static final Message WRONG_INTERFACE =
      Problem.BAD_LEAF.says(
          "This implements \"%s\", which is not the method that a tree calls.",
          "use one of the builder's own interfaces, such as ConditionLeaf.");
  public static final Message LAMBDA_PARAMETERS =
      Problem.UNSUPPORTED_SYNTAX.says(
          "This lambda has %s parameters.", "give it %s, as in r -> r.isReady().");
  public static final Message LAMBDA_WITH_STATEMENTS =
      Problem.BAD_LEAF.says(
          "A lambda in a tree holds one expression.",
          "move this code into a method of the robot, and refer to that.");
  public static final Message CONSTRUCTOR_AS_LEAF =
      Problem.BAD_LEAF.says("A constructor cannot be a leaf.", "refer to a method of the robot.");
  public static final Message WRONG_RECEIVER =
      Problem.BAD_LEAF.says(
          "\"%s\" cannot be called on a %s.",
          "write a lambda that finds its receiver and arguments, such as r -> r.part.%1$s().");

  // Leaves.
  public static final Message NOT_BOOLEAN =
      Problem.BAD_LEAF.says(
          "A condition needs a boolean, but \"%s\" gives %s.", "compare it with something.");
  public static final Message STATUS_AS_CONDITION =
      Problem.BAD_LEAF.says(
          NOT_BOOLEAN.what(), "annotate it with @Condition, which has its body checked.");
  public static final Message ACTION_AS_CONDITION =
      Problem.ACTION_AS_CONDITION.says(
          "\"%s\" is an action, but it is used as a condition.",
          "add it with .action(..), or test with a @Condition.");
  public static final Message ACTION_IN_EXPRESSION =
      Problem.ACTION_AS_CONDITION.says(
          "\"%s\" is an action, but it is used inside an expression.",
          "give it a leaf of its own, so that the tree can halt it.");
  public static final Message CONDITION_AS_ACTION =
      Problem.CONDITION_AS_ACTION.says(
          "\"%s\" is a condition, but it is used as an action.", "write .condition(..) instead.");
  public static final Message CONTROL_AS_ACTION =
      Problem.BAD_LEAF.says(
          "\"%s\" is a @Control, which needs children.", "use bt.decorator(..) or bt.control(..).");
  public static final Message DOES_NOTHING =
      Problem.BAD_LEAF.says(
          "This expression does nothing.",
          "call a method or assign to a field; add a test with .condition(..).");
  public static final Message RESULT_LOST =
      Problem.BAD_LEAF.says(
          "\"%s\" returns %s, but is not an @Action, so its result would be lost.",
          "annotate it with @Action, or call it from a method that is.");
  public static final Message BEHAVIOR_AS_ACTION =
      Problem.BAD_LEAF.says(
          RESULT_LOST.what(), "add another tree with .behavior(..), which also halts it.");
  public static final Message LONG_CLEAN_UP =
      Problem.BAD_LEAF.says(
          "onEnd needs an instant action, but \"%s\" takes time.",
          "use one that returns void or boolean; for a long clean-up, see tryCatch().");
  public static final Message NOT_A_BEHAVIOR =
      Problem.BAD_LEAF.says(
          "\"%s\" is a %s, not a Behavior.", "name a compiled tree that the robot holds.");
  public static final Message NOT_A_CONTROL =
      Problem.BAD_LEAF.says("\"%s\" is not a @Control method.", "annotate it with @Control.");
  public static final Message CONTROL_PARAMETERS =
      Problem.BAD_LEAF.says(
          "%s(..) passes the robot, a %s and perhaps a state.",
          "refer to a @Control method that takes those, or write their types: (Robot r, %2$s c) -> r.method(c, ..).");

  private BuilderMessages() {}

  private static Message badTreeMethod(String fault) {
    return Problem.BAD_SIGNATURE.says(
        "The @BehaviorTree method \"%s\" " + fault + ".",
        "declare it as static Node<%2$s> %1$s(TreeBuilder<%2$s> bt).");
  }

  private static Message notANode(String fix) {
    return Problem.UNSUPPORTED_SYNTAX.says("This is not a node.", fix);
  }

  private static Message notConstant(String subject, String fix) {
    return Problem.NOT_CONSTANT.says(subject + " must be known at compile time.", fix);
  }
}
