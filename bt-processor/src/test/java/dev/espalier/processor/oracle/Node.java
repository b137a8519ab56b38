package dev.espalier.processor.oracle;

import static dev.espalier.processor.oracle.Result.F;
import static dev.espalier.processor.oracle.Result.R;
import static dev.espalier.processor.oracle.Result.S;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One place in a tree: its state, and the life cycle that all kinds share. */
final class Node {
  private static final Result[] RESULTS = Result.values();

  final Interpreter tree;
  final Spec spec;
  final Kind kind;
  final String name;
  final Node parent;
  final List<Node> children = new ArrayList<>();

  /** True from the start of an activation until all that its ending owes is done. */
  boolean active;

  /** True while an action halts others, before its own start. */
  boolean takesOver;

  /** The child, or the branch, that it has reached. */
  int cursor;

  /** Rounds, retries or tries so far. */
  int count;

  /** How many children were skipped. */
  int skips;

  /** A count, a time or an item that was read from the robot. */
  long reading;

  /** The nanoseconds that are left. */
  long timer;

  /** What a halt would still have to signal, in order. For onEnd, END stands for its action. */
  final List<Signal> owed = new ArrayList<>();

  /** The result that the parent reuses until its own activation ends, or null. */
  Result finished;

  /** A position or a turn that outlasts the activation. */
  int kept;

  long keptTimer;
  Result keptResult;

  /** The order of a random node's children. */
  final int[] deck;

  /** Null unless this is a reactive sequence or fallback. */
  final Reactive reactive;

  Node(Interpreter tree, Spec spec, Node parent) {
    this.tree = tree;
    this.spec = spec;
    this.parent = parent;
    kind = spec.kind();
    name = spec.name();

    tree.nodes.add(this);
    spec.children().forEach(child -> children.add(new Node(tree, child, this)));
    deck = new int[kind.isRandom() ? children.size() : 0];
    Arrays.setAll(deck, place -> place);
    boolean isReactive = kind == Kind.REACTIVE_SEQUENCE || kind == Kind.REACTIVE_FALLBACK;
    reactive = isReactive ? new Reactive(this) : null;
  }

  Node child(int place) {
    return children.get(place);
  }

  int size() {
    return children.size();
  }

  Result tick() {
    boolean starting = !active;
    active = true;
    Result result = evaluate(starting);
    if (result != R) {
      haltChildren();
      owed.retainAll(List.of(Signal.END, Signal.END_2));
      end();
    }
    return result;
  }

  /** Ticks it unless it has already succeeded or failed in its parent's activation. */
  Result tickUnlessFinished() {
    if (finished != null) {
      return finished;
    }
    Result result = tick();
    finished = result.decides() ? result : null;
    return result;
  }

  /** Ticks it in a held slot, where only a long action stays finished. */
  Result tickHeld() {
    return kind.isLongAction() ? tickUnlessFinished() : tick();
  }

  /** After a throw, another call carries on behind the hook that threw. */
  void halt() {
    if (!active) {
      return;
    }
    tree.halts++;
    try {
      haltRunning();
    } finally {
      tree.halts--;
    }
  }

  private void haltRunning() {
    haltChildren();
    if (kind == Kind.TRY_CATCH_ON_HALT) {
      Sequences.catchOnHalt(this);
    } else if (kind == Kind.ROUND_ROBIN || kind == Kind.ROUND_ROBIN_NO_WRAP) {
      kept = 0;
    }
    end();
  }

  void haltChildrenBut(Node spared) {
    for (Node child : children) {
      if (child != spared) {
        child.halt();
      }
    }
  }

  private void haltChildren() {
    haltChildrenBut(null);
  }

  private void end() {
    while (!owed.isEmpty()) {
      Signal next = owed.remove(0);
      if (kind == Kind.ON_END) {
        tree.world.act(name);
      } else {
        signal(next);
      }
    }
    active = false;
    cursor = 0;
    count = 0;
    skips = 0;
    reading = 0;
    timer = 0;
    children.forEach(child -> child.finished = null);
    if (reactive != null) {
      reactive.end();
    }
  }

  /** Takes on the hooks of an ending, and runs those of the start. */
  void start() {
    owed.addAll(kind.hooks());
    owed.removeAll(List.of(Signal.START, Signal.START_2));
    kind.hooks().stream().filter(hook -> !owed.contains(hook)).forEach(this::signal);
  }

  void signal(Signal signal) {
    showItem();
    tree.world.signal(name, signal);
  }

  void showItem() {
    if (kind == Kind.ITEM_ACTION) {
      Node loop = parent;
      while (loop != null && !loop.kind.isLoopOverItems()) {
        loop = loop.parent;
      }
      tree.world.item(name, loop == null ? -1 : (int) loop.reading);
    }
  }

  boolean test() {
    tree.checkRequest();
    return tree.world.test(name);
  }

  /** The node's time: its constant, or what the robot says now. */
  long nanos() {
    int millis = spec.numbers().isEmpty() ? tree.world.read(name, World.TIMES) - 1 : spec.number(0);
    return TimeUnit.MILLISECONDS.toNanos(Math.max(millis, 0));
  }

  void pass(long nanos) {
    timer = timer == 0 ? 0 : Math.max(timer - nanos, 0);
    keptTimer = keptTimer == 0 ? 0 : Math.max(keptTimer - nanos, 0);
  }

  void forget() {
    kept = 0;
    Arrays.setAll(deck, place -> place);
    keptTimer = 0;
    keptResult = null;
    if (kind == Kind.BEHAVIOR) {
      signal(Signal.RESET);
    }
  }

  private Result evaluate(boolean starting) {
    return switch (kind) {
      case SUCCEED -> S;
      case FAIL -> F;
      case CONDITION -> Result.of(test());
      case WAIT_UNTIL -> test() ? S : R;
      case CHANCE -> Result.of(tree.choices.chance(spec.number(0) / 100.0));
      case PURE_TEST -> child(0).tick();
      case INSTANT, VOID -> Actions.instant(this);
      case ACTION, PLAIN_ACTION, ENDING_ACTION, HOOKED_ACTION, ITEM_ACTION ->
          Actions.lasting(this, starting);
      case BEHAVIOR -> Actions.nested(this, starting);
      case FUTURE, STAGE -> Actions.future(this, starting);
      case SLEEP, SLEEP_READ -> Actions.sleep(this, starting);
      case GATE, EVERY_OTHER, BACKWARDS, STUBBORN -> new ControlCall(this).run(starting);

      case SEQUENCE, ASYNC_SEQUENCE, RANDOM_SEQUENCE -> Sequences.chain(this, S, size());
      case FALLBACK, ASYNC_FALLBACK, RANDOM_FALLBACK -> Sequences.chain(this, F, size());
      case SEQUENCE_WITH_MEMORY -> Sequences.withMemory(this);
      case REACTIVE_SEQUENCE -> reactive.tick(S);
      case REACTIVE_FALLBACK -> reactive.tick(F);
      case PIPELINE_SEQUENCE -> Sequences.pipeline(this);
      case ROUND_ROBIN, ROUND_ROBIN_NO_WRAP -> Sequences.roundRobin(this);
      case RECOVERY -> Sequences.recovery(this);
      case TRY_CATCH -> Sequences.tryCatch(this);
      case TRY_CATCH_ON_HALT -> Sequences.tryCatchOnHalt(this, starting);

      case WHEN -> Choices.when(this, starting);
      case IF_THEN_ELSE -> Choices.ifThenElse(this);
      case WHILE_DO_ELSE -> Choices.whileDoElse(this);
      case SWITCH_ON, SWITCH_OTHERWISE -> Choices.switchOn(this);

      case PRIORITIES -> Choices.priorities(this);
      case WEIGHTED -> Choices.weighted(this, starting);
      case FAIL_ON -> Decorators.failOn(this);
      case PARALLEL -> Parallels.counting(this, -1, 1);
      case RACE -> Parallels.counting(this, 1, 1);
      case PARALLEL_COUNTS -> Parallels.counting(this, spec.number(0), spec.number(1));
      case PARALLEL_ALL -> Parallels.all(this);
      case DEADLINE -> Parallels.deadline(this);
      case REACTIVE_PARALLEL -> Parallels.sweep(this, Node::tick);
      case NONBLOCKING_SEQUENCE -> Parallels.sweep(this, Node::tickHeld);

      case INVERT -> Decorators.map(this, F, S);
      case FORCE_SUCCESS -> Decorators.map(this, S, S);
      case FORCE_FAILURE -> Decorators.map(this, F, F);
      case UNTIL_FAILURE -> child(0).tick() == F ? F : R;
      case REPEAT, REPEAT_READ -> Decorators.loop(this, S, starting);
      case RETRY, RETRY_READ -> Decorators.loop(this, F, starting);
      case REPEAT_FOREVER -> Decorators.forever(this, S);
      case RETRY_FOREVER -> Decorators.forever(this, F);
      case TIMEOUT, TIMEOUT_READ -> Decorators.timeout(this, starting);
      case DELAY, DELAY_READ -> Decorators.delay(this, starting);
      case COOLDOWN, COOLDOWN_READ -> Decorators.cooldown(this, starting);
      case RATE_LIMIT -> Decorators.rateLimit(this);
      case THROTTLE -> Decorators.throttle(this);
      case RUN_ONCE, ONE_SHOT -> Decorators.once(this);
      case UNTIL -> test() ? S : child(0).tick();
      case ON_END -> Decorators.onEnd(this, starting);
      case FOR_EACH, FOR_EACH_WITH_MEMORY, FOR_EACH_INDEX, FOR_EACH_INDEX_WITH_MEMORY ->
          Decorators.forEach(this);
    };
  }

  int stateWords() {
    return 6 + deck.length;
  }

  void save(LongBuffer words) {
    long flags = (active ? 1 : 0) | code(finished) << 1 | code(keptResult) << 4;
    for (Signal signal : owed) {
      flags |= 1L << 7 + signal.ordinal();
    }
    words.put(pair((int) flags, kept)).put(pair(cursor, count)).put(skips);
    words.put(reading).put(timer).put(keptTimer);
    for (int card : deck) {
      words.put(card);
    }
  }

  void load(LongBuffer words) {
    long word = words.get();
    int flags = (int) (word >>> 32);
    kept = (int) word;
    active = (flags & 1) != 0;
    finished = result(flags >> 1 & 7);
    keptResult = result(flags >> 4 & 7);
    owed.clear();
    for (Signal signal : Signal.values()) {
      if ((flags >> 7 + signal.ordinal() & 1) != 0) {
        owed.add(signal);
      }
    }
    word = words.get();
    cursor = (int) (word >>> 32);
    count = (int) word;
    skips = (int) words.get();
    reading = words.get();
    timer = words.get();
    keptTimer = words.get();
    Arrays.setAll(deck, place -> (int) words.get());
  }

  private static long pair(int high, int low) {
    return (long) high << 32 | low;
  }

  private static int code(Result result) {
    return result == null ? 0 : result.ordinal() + 1;
  }

  private static Result result(int code) {
    return code == 0 ? null : RESULTS[code - 1];
  }
}
