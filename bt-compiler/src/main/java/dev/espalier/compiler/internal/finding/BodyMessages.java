package dev.espalier.compiler.internal.finding;

/** What is said about the declarations and the bodies of leaves and hooks. */
public final class BodyMessages {
  private static final String COMPARE =
      "return boolean, or test the value first: s == Status.SUCCESS ? Status.SUCCESS : Status.FAILURE.";
  private static final String NAME_AN_ACTION = "name a long action of this class.";

  // Declarations.
  public static final Message TWO_ROLES =
      Problem.BAD_SIGNATURE.says(
          "\"%s\" is both %s and %s, counting the methods that it overrides.", "keep one of them.");
  public static final Message HOOK_RETURNS =
      Problem.BAD_SIGNATURE.says("The %s hook \"%s\" returns %s.", "return void.");
  public static final Message HOOK_WITHOUT_ACTION =
      Problem.BAD_SIGNATURE.says(
          "The %s hook \"%s\" names no action.", "name the long actions that it belongs to.");
  public static final Message HOOK_PARAMETERS =
      Problem.BAD_SIGNATURE.says(
          "The %s hook \"%s\" does not fit %s.",
          "take no parameters, or exactly those of the action.");
  public static final Message HOOK_OF_STATIC =
      Problem.BAD_SIGNATURE.says(
          HOOK_PARAMETERS.what(), "make it static, like the action, and " + HOOK_PARAMETERS.fix());
  public static final Message HOOK_OF_UNKNOWN = badTarget("not a method of %s", NAME_AN_ACTION);
  public static final Message HOOK_OF_CONDITION = badTarget("a condition", NAME_AN_ACTION);
  public static final Message HOOK_OF_PLAIN_METHOD =
      badTarget("not an @Action", "annotate it with @Action, and let it return Status.");
  public static final Message HOOK_OF_INSTANT =
      badTarget(
          "an instant action, and so has no start or halt",
          "let it return Status, or do this work in the action itself.");
  public static final Message UNTYPED_LOCAL =
      Problem.UNKNOWN_NAME.says("Cannot find the type of \"%s\".", "declare it.");

  // The proof that a condition never returns RUNNING.
  public static final Message MAY_RUN =
      Problem.CONDITION_MAY_RUN.says(
          "The condition \"%s\" may return RUNNING here. A condition that runs would restart the actions that it guards on every tick.",
          "return SUCCESS or FAILURE here, or make it an @Action if it takes time.");
  public static final Message NO_SOURCE =
      notProved(
          "its body is not part of this compilation",
          "let it return boolean, or test it here: r -> r.%1$s() == Status.SUCCESS.");
  public static final Message UNSEEN_BODY =
      notProved(
          "the proof cannot see the body that implements it here",
          "write the method out in this class, with the return type Status; or let it return boolean.");
  public static final Message UNKNOWN_SYNTAX =
      notProved("the proof does not know this kind of syntax", "return boolean.");
  public static final Message OVERRIDABLE =
      notProved(
          "\"%s\" can be overridden",
          "make it private, static or final, or make it a @Condition too.");
  public static final Message UNKNOWN_CALLEE =
      notProved("it is not known which method \"%s\" is", COMPARE);
  public static final Message CALLEE_WITHOUT_SOURCE =
      notProved("the body of \"%s\" is not part of this compilation", COMPARE);
  public static final Message ANY_RESULT = notProved("\"%s\" can return anything", COMPARE);
  public static final Message ANY_ELEMENT = notProved("an element can be anything", COMPARE);
  public static final Message ANY_FIELD = notProved("the field \"%s\" can hold anything", COMPARE);
  public static final Message ANY_PARAMETER =
      notProved("the parameter \"%s\" can hold anything", COMPARE);
  public static final Message ANY_VALUE =
      notProved("the value of this expression is not known at compile time", COMPARE);

  // Contracts and hooks that a tree cannot see.
  public static final Message CALL_LOSES_CONTRACT = lostInCall("%s = \"%s\"", "");
  public static final Message CALLER_LACKS_CONTRACT =
      lostInCall("%s = \"%s\"", ", make \"%4$s\" an @Action with %1$s = \"%7$s\"");
  public static final Message CALLER_LACKS_HOOK =
      lostInCall("%s hook \"%s\"", ", give \"%4$s\" an %1$s hook that is or calls \"%7$s\"");
  public static final Message LOCAL_CLASS_CONTRACT =
      Problem.CONTRACT_LOST.says(
          "The %s of \"%s\" would be lost, because no tree can name a local or anonymous class.",
          "state it in the type that the tree knows, and override the method here; or make this a named class, and give the receiver that type.");

  // Effects that do not suit a role.
  public static final Message SIDE_EFFECT =
      Problem.CONDITION_SIDE_EFFECT.says(
          "The condition \"%s\" %s. A tree may call a condition on every tick, or not at all, so it should only look.",
          "move that into an action.");
  public static final Message TOO_HEAVY =
      Problem.CONDITION_TOO_HEAVY.says(
          "The condition \"%s\" %s, and a tree may call it on every tick.",
          "do that in the background, and let the condition read the latest result from a field.");
  public static final Message ACTION_BLOCKS =
      Problem.ACTION_BLOCKS.says(
          "\"%s\" %s. Until it returns, no guard is tested and nothing can be halted.",
          "return RUNNING until the work is done, or return a Future.");

  // The effects that those three describe.
  public static final String WRITES_FIELD = "writes the field %s";
  public static final String WRITES_ELEMENT = "writes the array element %s";
  public static final String CALLS_ACTION = "calls the action %s";
  public static final String CALLS = "calls %s, which %s";
  public static final String IO_WITH = "does I/O with %s";
  public static final String IO = "does I/O in %s()";
  public static final String SLEEPS = "sleeps in %s()";
  public static final String WAITS = "waits in %s()";
  public static final String FUTURE = "blocks on a future in %s()";

  private BodyMessages() {}

  /** One of the messages about a call, where only its name says that it is that of an action. */
  public static Message guessed(Message lost) {
    String doubt =
        " If the call at %8$s is of another method, put its receiver in a variable with a written type.";
    return lost.problem().says(lost.what(), lost.fix() + doubt);
  }

  private static Message lostInCall(String contract, String remedy) {
    return Problem.CONTRACT_LOST.says(
        "The "
            + contract
            + " of \"%s\" would be lost, because \"%s\" can call it itself%s (%s), where the tree cannot see it.",
        "give \"%3$s\" a leaf of its own"
            + remedy
            + ", or move the code that both need into a plain method.");
  }

  private static Message badTarget(String what, String fix) {
    return Problem.UNKNOWN_HOOK_TARGET.says(
        "The hook \"%s\" names \"%s\", which is " + what + ".", fix);
  }

  private static Message notProved(String reason, String fix) {
    return Problem.CONDITION_NOT_PROVED.says(
        "Cannot prove that the condition \"%s\" never returns RUNNING: " + reason + ".", fix);
  }
}
