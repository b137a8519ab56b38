package dev.espalier.processor.oracle;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The kinds of node. Most are named for their builder call. Times are in milliseconds, and a kind
 * that ends in READ takes its number from the robot.
 */
public enum Kind {
  CONDITION('c'),
  INSTANT('i'),
  VOID('v'),
  /** A long action with one start and one halt hook, as in the conformance cases. */
  ACTION('a'),
  /** A long action without hooks. */
  PLAIN_ACTION('p'),
  /** A long action with one end hook. */
  ENDING_ACTION('e'),
  /** A long action with two hooks of each kind. */
  HOOKED_ACTION('h'),
  /** As ACTION, and given the item of the innermost loop around it. */
  ITEM_ACTION('x'),
  /** A Future with two hooks of each kind. */
  FUTURE('f'),
  /** A CompletionStage without hooks. */
  STAGE('s'),
  BEHAVIOR('b'),
  SUCCEED(0, 0),
  FAIL(0, 0),
  SLEEP(0, 0),
  SLEEP_READ(0, 0),
  WAIT_UNTIL(0, 0),
  /** Its number is a percentage. */
  CHANCE(0, 0),
  /** {@code condition(node)}. */
  PURE_TEST(1, 1),

  SEQUENCE,
  FALLBACK,
  REACTIVE_SEQUENCE,
  REACTIVE_FALLBACK,
  ASYNC_SEQUENCE,
  ASYNC_FALLBACK,
  SEQUENCE_WITH_MEMORY,
  RANDOM_SEQUENCE,
  RANDOM_FALLBACK,
  PIPELINE_SEQUENCE,
  NONBLOCKING_SEQUENCE,
  ROUND_ROBIN,
  ROUND_ROBIN_NO_WRAP,
  RECOVERY(2, 2),
  TRY_CATCH(2, Integer.MAX_VALUE),
  TRY_CATCH_ON_HALT(2, Integer.MAX_VALUE),

  WHEN(1, 2),
  IF_THEN_ELSE(2, 3),
  WHILE_DO_ELSE(2, 3),
  SWITCH_ON,
  /** A switch whose last child is its {@code otherwise}. */
  SWITCH_OTHERWISE(2, Integer.MAX_VALUE),

  /**
   * Conditions and branches by turns, and perhaps an otherwise. Its number's bits are the latches.
   */
  PRIORITIES(2, Integer.MAX_VALUE),
  /** Its numbers are the weights. */
  WEIGHTED,
  PARALLEL,
  RACE,
  /** {@code parallel(successes, failures)}. Only XML can give it negative successes. */
  PARALLEL_COUNTS,
  PARALLEL_ALL,
  DEADLINE,
  REACTIVE_PARALLEL,

  INVERT(1, 1),
  FORCE_SUCCESS(1, 1),
  FORCE_FAILURE(1, 1),
  UNTIL_FAILURE(1, 1),
  REPEAT(1, 1),
  REPEAT_READ(1, 1),
  REPEAT_FOREVER(1, 1),
  RETRY(1, 1),
  RETRY_READ(1, 1),
  RETRY_FOREVER(1, 1),
  TIMEOUT(1, 1),
  TIMEOUT_READ(1, 1),
  DELAY(1, 1),
  DELAY_READ(1, 1),
  COOLDOWN(1, 1),
  COOLDOWN_READ(1, 1),
  RATE_LIMIT(1, 1),
  THROTTLE(1, 1),
  RUN_ONCE(1, 1),
  ONE_SHOT(1, 1),
  UNTIL(1, 1),
  ON_END(1, 1),
  /** If its number is 1, it catches what the tests throw. */
  FAIL_ON(1, 1),

  FOR_EACH(1, 1),
  FOR_EACH_WITH_MEMORY(1, 1),
  FOR_EACH_INDEX(1, 1),
  FOR_EACH_INDEX_WITH_MEMORY(1, 1),

  /** {@link Controls#gate}, with two hooks of each kind. */
  GATE(1, 1),
  /** {@link Controls#everyOther}, with state and without hooks. */
  EVERY_OTHER(1, 1),
  /** {@link Controls#backwards}, with two hooks of each kind. */
  BACKWARDS,
  /** {@link Controls#stubborn}, with one start and one halt hook. */
  STUBBORN;

  private static final Pattern WORD_BREAK = Pattern.compile("_(.)");

  /** The first letter of the names of such leaves, or 0 if the kind is written out. */
  final char letter;

  public final int minChildren;
  public final int maxChildren;

  Kind() {
    this(1, Integer.MAX_VALUE);
  }

  Kind(char letter) {
    this(letter, 0, 0);
  }

  Kind(int minChildren, int maxChildren) {
    this('\0', minChildren, maxChildren);
  }

  Kind(char letter, int minChildren, int maxChildren) {
    this.letter = letter;
    this.minChildren = minChildren;
    this.maxChildren = maxChildren;
  }

  /** The name in camel case. */
  public String word() {
    return WORD_BREAK
        .matcher(name().toLowerCase(Locale.ROOT))
        .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
  }

  public boolean isLeaf() {
    return maxChildren == 0;
  }

  public boolean isInstantAction() {
    return this == INSTANT || this == VOID;
  }

  public boolean isLongAction() {
    return switch (this) {
      case ACTION, PLAIN_ACTION, ENDING_ACTION, HOOKED_ACTION, ITEM_ACTION -> true;
      case FUTURE, STAGE, BEHAVIOR, SLEEP, SLEEP_READ -> true;
      default -> false;
    };
  }

  public boolean isControl() {
    return this == GATE || this == EVERY_OTHER || this == BACKWARDS || this == STUBBORN;
  }

  public boolean isLoopOverItems() {
    return name().startsWith("FOR_EACH");
  }

  public boolean isRandom() {
    return this == CHANCE || this == RANDOM_SEQUENCE || this == RANDOM_FALLBACK || this == WEIGHTED;
  }

  public boolean isTimed() {
    return switch (this) {
      case SLEEP, SLEEP_READ, TIMEOUT, TIMEOUT_READ, DELAY, DELAY_READ -> true;
      case COOLDOWN, COOLDOWN_READ, RATE_LIMIT, THROTTLE -> true;
      default -> false;
    };
  }

  /** Whether a halt would call anything. */
  public boolean cleansUp() {
    return !hooks().isEmpty() || this == STAGE || this == ON_END || this == TRY_CATCH_ON_HALT;
  }

  /** The hooks, in the order in which a start and then a halt run them. */
  List<Signal> hooks() {
    return switch (this) {
      case ACTION, ITEM_ACTION, STUBBORN -> List.of(Signal.START, Signal.HALT);
      case ENDING_ACTION -> List.of(Signal.END);
      case BEHAVIOR -> List.of(Signal.HALT);
      case HOOKED_ACTION, FUTURE, GATE, BACKWARDS ->
          List.of(
              Signal.START, Signal.START_2, Signal.HALT, Signal.HALT_2, Signal.END, Signal.END_2);
      default -> List.of();
    };
  }
}
