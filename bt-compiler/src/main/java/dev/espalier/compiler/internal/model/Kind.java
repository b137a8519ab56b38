package dev.espalier.compiler.internal.model;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

/** The kinds of node. Each has its rule in {@code lower} and its row in docs/nodes.md. */
public enum Kind {
  CONDITION("condition", 0, 0),
  ACTION("action", 0, 0),
  SUCCEED("succeed", 0, 0),
  FAIL("fail", 0, 0),
  SKIP("skip", 0, 0),
  SLEEP("sleep", 0, 0),
  CHANCE("chance", 0, 0),

  SEQUENCE("sequence"),
  FALLBACK("fallback"),
  ASYNC_SEQUENCE("asyncSequence"),
  ASYNC_FALLBACK("asyncFallback"),
  SEQUENCE_WITH_MEMORY("sequenceWithMemory"),
  /** BehaviorTree.CPP 3's. It resumes at the child that failed, unless the whole tree is halted. */
  SEQUENCE_STAR("sequenceStar"),
  REACTIVE_SEQUENCE("reactiveSequence"),
  REACTIVE_FALLBACK("reactiveFallback"),
  RANDOM_SEQUENCE("randomSequence"),
  RANDOM_FALLBACK("randomFallback"),
  PIPELINE_SEQUENCE("pipelineSequence"),
  NONBLOCKING_SEQUENCE("nonblockingSequence"),
  ROUND_ROBIN("roundRobin"),
  ROUND_ROBIN_NO_WRAP("roundRobinNoWrap"),
  RECOVERY("recovery", 2, 2),
  TRY_CATCH("tryCatch", 2, Integer.MAX_VALUE),
  TRY_CATCH_ON_HALT("tryCatchOnHalt", 2, Integer.MAX_VALUE),

  IF_THEN_ELSE("ifThenElse", 2, 3),
  WHILE_DO_ELSE("whileDoElse", 2, 3),
  SWITCH("switchOn"),
  /** Its children are tests and branches by turns, and then perhaps one branch without a test. */
  PRIORITIES("priorities"),

  PARALLEL("parallel"),
  PARALLEL_ALL("parallelAll"),
  DEADLINE("deadline"),
  REACTIVE_PARALLEL("reactiveParallel"),

  INVERT("invert", 1, 1),
  FORCE_SUCCESS("forceSuccess", 1, 1),
  FORCE_FAILURE("forceFailure", 1, 1),
  UNTIL_FAILURE("untilFailure", 1, 1),
  WAIT_UNTIL("waitUntil", 1, 1),
  REPEAT("repeat", 1, 1),
  RETRY("retry", 1, 1),
  FOR_EACH("forEach", 1, 1),
  TIMEOUT("timeout", 1, 1),
  DELAY("delay", 1, 1),
  COOLDOWN("cooldown", 1, 1),
  RATE_LIMIT("rateLimit", 1, 1),
  THROTTLE("throttle", 1, 1),
  /** Navigation2's, in a held slot. Its timer lasts as long as the holder's activation. */
  RATE_CONTROLLER("rateController", 1, 1),
  RUN_ONCE("runOnce", 1, 1),
  ONE_SHOT("oneShot", 1, 1),
  ON_END("onEnd", 1, 1),
  FAIL_ON("failOn", 1, 1),
  /** Runs a script when its running child is halted. */
  ON_HALT("onHalt", 1, 1),
  /** Its children are the test and then the decorated node. */
  UNTIL("until", 2, 2),

  /** A decorator or control node of the user's own. */
  CONTROL("control");

  private final String word;
  private final int minChildren;
  private final int maxChildren;

  Kind(String word) {
    this(word, 1, Integer.MAX_VALUE);
  }

  Kind(String word, int minChildren, int maxChildren) {
    this.word = word;
    this.minChildren = minChildren;
    this.maxChildren = maxChildren;
  }

  /** The name of its builder method. */
  public String word() {
    return word;
  }

  public int minChildren() {
    return minChildren;
  }

  public int maxChildren() {
    return maxChildren;
  }

  public boolean isReactive() {
    return this == REACTIVE_SEQUENCE || this == REACTIVE_FALLBACK;
  }

  /** Whether it has "sequence" in its name, which is what the handover rule asks. */
  public boolean isSequence() {
    return name().contains("SEQUENCE");
  }

  /** Whether a long action in this position is not called again once it has finished. */
  public boolean holds(int child) {
    return this == PIPELINE_SEQUENCE
        || this == NONBLOCKING_SEQUENCE
        || (this == WHILE_DO_ELSE && child == 0);
  }

  /** Whether it yields between its children. */
  public boolean yields() {
    return this == ASYNC_SEQUENCE || this == ASYNC_FALLBACK || this == SEQUENCE_WITH_MEMORY;
  }

  /** Whether an activation may begin at a later child than the first. */
  public boolean remembers() {
    return this == SEQUENCE_WITH_MEMORY || this == SEQUENCE_STAR;
  }

  /** The child's outcome on which a sequence, fallback or loop moves on. */
  public Outcome onward() {
    return switch (this) {
      case FALLBACK,
          ASYNC_FALLBACK,
          REACTIVE_FALLBACK,
          RANDOM_FALLBACK,
          ROUND_ROBIN,
          ROUND_ROBIN_NO_WRAP,
          RETRY ->
          FAILURE;
      default -> SUCCESS;
    };
  }

  /** What a decorator without state makes of its child's outcome. */
  public Outcome map(Outcome child) {
    return switch (this) {
      case INVERT -> child.inverted();
      case FORCE_SUCCESS -> child == FAILURE ? SUCCESS : child;
      case FORCE_FAILURE -> child == SUCCESS ? FAILURE : child;
      case UNTIL_FAILURE -> child == FAILURE ? FAILURE : RUNNING;
      case WAIT_UNTIL -> child == SUCCESS ? SUCCESS : RUNNING;
      default -> child;
    };
  }
}
