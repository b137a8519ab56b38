package dev.espalier.compiler.internal.xml;

import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Spelling;
import dev.espalier.compiler.internal.model.Kind;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that need no method: BehaviorTree.CPP's, Navigation2's, and those by which an export
 * names the builder's own.
 */
public enum Builtin {
  SEQUENCE("Sequence", Kind.SEQUENCE),
  FALLBACK("Fallback", Kind.FALLBACK),
  ASYNC_SEQUENCE("AsyncSequence", Kind.ASYNC_SEQUENCE),
  ASYNC_FALLBACK("AsyncFallback", Kind.ASYNC_FALLBACK),
  SEQUENCE_WITH_MEMORY("SequenceWithMemory", Kind.SEQUENCE_WITH_MEMORY),
  REACTIVE_SEQUENCE("ReactiveSequence", Kind.REACTIVE_SEQUENCE),
  REACTIVE_FALLBACK("ReactiveFallback", Kind.REACTIVE_FALLBACK),
  PARALLEL("Parallel", Kind.PARALLEL, "success_count", "failure_count"),
  PARALLEL_ALL("ParallelAll", Kind.PARALLEL_ALL, "max_failures"),
  IF_THEN_ELSE("IfThenElse", Kind.IF_THEN_ELSE),
  WHILE_DO_ELSE("WhileDoElse", Kind.WHILE_DO_ELSE),
  TRY_CATCH("TryCatch", Kind.TRY_CATCH, "catch_on_halt"),
  SWITCH2(2),
  SWITCH3(3),
  SWITCH4(4),
  SWITCH5(5),
  SWITCH6(6),
  INVERTER("Inverter", Kind.INVERT),
  FORCE_SUCCESS("ForceSuccess", Kind.FORCE_SUCCESS),
  FORCE_FAILURE("ForceFailure", Kind.FORCE_FAILURE),
  KEEP_RUNNING("KeepRunningUntilFailure", Kind.UNTIL_FAILURE),
  REPEAT("Repeat", Kind.REPEAT, "num_cycles"),
  RETRY("RetryUntilSuccessful", Kind.RETRY, "num_attempts"),
  TIMEOUT("Timeout", Kind.TIMEOUT, "msec"),
  DELAY("Delay", Kind.DELAY, "delay_msec"),
  RUN_ONCE("RunOnce", Kind.RUN_ONCE, "then_skip"),
  PRECONDITION("Precondition", 1, "if", "else"),
  LOOP_INT("LoopInt", 1, "queue", "if_empty", "value"),
  LOOP_BOOL("LoopBool", 1, "queue", "if_empty", "value"),
  LOOP_DOUBLE("LoopDouble", 1, "queue", "if_empty", "value"),
  LOOP_STRING("LoopString", 1, "queue", "if_empty", "value"),
  SKIP_UNLESS_UPDATED("SkipUnlessUpdated", 1, "entry"),
  WAIT_VALUE_UPDATE("WaitValueUpdate", 1, "entry"),
  ALWAYS_SUCCESS("AlwaysSuccess", Kind.SUCCEED),
  ALWAYS_FAILURE("AlwaysFailure", Kind.FAIL),
  SLEEP("Sleep", Kind.SLEEP, "msec"),
  SCRIPT("Script", 0, "code"),
  SCRIPT_CONDITION("ScriptCondition", 0, "code"),
  SET_BLACKBOARD("SetBlackboard", 0, "value", "output_key"),
  UNSET_BLACKBOARD("UnsetBlackboard", 0, "key"),
  WAS_ENTRY_UPDATED("WasEntryUpdated", 0, "entry"),

  // From here on, an editor for format 4 needs a model of the node.
  CHECK_INT("BlackboardCheckInt", 1, "value_A", "value_B", "return_on_mismatch"),
  CHECK_BOOL("BlackboardCheckBool", 1, "value_A", "value_B", "return_on_mismatch"),
  CHECK_DOUBLE("BlackboardCheckDouble", 1, "value_A", "value_B", "return_on_mismatch"),
  CHECK_STRING("BlackboardCheckString", 1, "value_A", "value_B", "return_on_mismatch"),
  SEQUENCE_STAR("SequenceStar", Kind.SEQUENCE_STAR),
  PIPELINE_SEQUENCE("PipelineSequence", Kind.PIPELINE_SEQUENCE),
  NONBLOCKING_SEQUENCE("NonblockingSequence", Kind.NONBLOCKING_SEQUENCE),
  RECOVERY("RecoveryNode", Kind.RECOVERY, "number_of_retries"),
  ROUND_ROBIN("RoundRobin", Kind.ROUND_ROBIN_NO_WRAP, Builtin.WRAP_AROUND),
  RATE_CONTROLLER("RateController", 1, "hz"),
  RANDOM_SEQUENCE("EspalierRandomSequence", Kind.RANDOM_SEQUENCE),
  RANDOM_FALLBACK("EspalierRandomFallback", Kind.RANDOM_FALLBACK),
  DEADLINE("EspalierDeadline", Kind.DEADLINE),
  REACTIVE_PARALLEL("EspalierReactiveParallel", Kind.REACTIVE_PARALLEL),
  UNTIL("EspalierUntil", Kind.UNTIL),
  WAIT_UNTIL("EspalierWaitUntil", Kind.WAIT_UNTIL),
  COOLDOWN("EspalierCooldown", Kind.COOLDOWN, "msec"),
  RATE_LIMIT("EspalierRateLimit", Kind.RATE_LIMIT, "msec"),
  THROTTLE("EspalierThrottle", Kind.THROTTLE, "msec"),
  CHANCE("EspalierChance", Kind.CHANCE, "probability"),
  // The loops of format 3, which do not yield, where they stand in a file of format 4.
  REPEAT_AT_ONCE("EspalierRepeatAtOnce", Kind.REPEAT, "num_cycles"),
  RETRY_AT_ONCE("EspalierRetryAtOnce", Kind.RETRY, "num_attempts");

  public static final String WRAP_AROUND = "wrap_around";

  private static final Map<String, Builtin> BY_ID = new HashMap<>();

  static {
    Stream.of(values()).forEach(builtin -> BY_ID.put(builtin.id, builtin));

    BY_ID.put("RetryUntilSuccesful", RETRY);
  }

  private final String id;
  private final @Nullable Kind kind;
  private final int children;
  private final String ports;

  Builtin(String id, Kind kind, String... ports) {
    this(id, kind, 0, String.join(" ", ports));
  }

  Builtin(String id, int children, String... ports) {
    this(id, null, children, String.join(" ", ports));
  }

  Builtin(int cases) {
    this(
        "Switch" + cases,
        null,
        cases + 1,
        IntStream.rangeClosed(1, cases)
            .mapToObj(i -> " case_" + i)
            .collect(Collectors.joining("", "variable", "")));
  }

  Builtin(String id, @Nullable Kind kind, int children, String ports) {
    this.id = id;
    this.kind = kind;
    this.children = children;
    this.ports = ports;
  }

  public static Optional<Builtin> named(String id) {
    return Optional.ofNullable(BY_ID.get(id));
  }

  public static Set<String> ids() {
    return Collections.unmodifiableSet(BY_ID.keySet());
  }

  public String id() {
    return id;
  }

  /** The kind that it is by default, unless it is made of several. */
  public Optional<Kind> kind() {
    return Optional.ofNullable(kind);
  }

  public List<String> ports() {
    return ports.isEmpty() ? List.of() : List.of(ports.split(" ", -1));
  }

  public int minChildren() {
    return kind == null ? children : kind.minChildren();
  }

  public int maxChildren() {
    return kind == null ? children : kind.maxChildren();
  }

  /** Whether BehaviorTree.CPP 4 has it. */
  public boolean isStandard() {
    return compareTo(CHECK_INT) < 0;
  }

  public boolean isFromNavigation2() {
    return compareTo(PIPELINE_SEQUENCE) >= 0 && compareTo(RATE_CONTROLLER) <= 0;
  }

  /** The node that has this one's ID in format 3. */
  Builtin inFormat3() {
    return this == REPEAT ? REPEAT_AT_ONCE : this == RETRY ? RETRY_AT_ONCE : this;
  }

  /** Refuses a node with a port that this one lacks, or with the wrong number of children. */
  public void check(XmlNode node) {
    for (String port : node.ports().keySet()) {
      if (!ports().contains(port)) {
        throw Problem.UNKNOWN_PORT.reject(
            node.origin(),
            node.id(),
            port,
            port.startsWith("case_")
                ? "use the Switch for that number of cases."
                : Spelling.suggest(
                    port, ports(), ports.isEmpty() ? "remove it." : "use one of " + ports() + "."));
      }
    }
    int count = node.children().size();
    if (count < minChildren() || count > maxChildren()) {
      String needs =
          maxChildren() == Integer.MAX_VALUE
              ? "at least " + minChildren()
              : minChildren() == maxChildren()
                  ? "exactly " + minChildren()
                  : minChildren() + " or " + maxChildren();
      throw Problem.BAD_CHILDREN.reject(
          node.origin(),
          node.id(),
          needs + (needs.endsWith(" 1") ? " child" : " children"),
          count,
          count < minChildren()
              ? "add a child."
              : "group some of them under a <Sequence>, or move them out.");
    }
  }
}
