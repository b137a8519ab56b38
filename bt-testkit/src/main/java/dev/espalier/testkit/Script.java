package dev.espalier.testkit;

import dev.espalier.runtime.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Stands in for the robot of a twin, whose generated code calls it for every leaf and value. */
final class Script {
  /** Makes up the answers in an exploration. */
  interface Improviser {
    /** Gives null to leave the answer to the script. */
    @Nullable Object answer(Input input);

    /** Gives what the call is to throw in the place of an answer, if anything. */
    default @Nullable RuntimeException fault(Input input) {
      return null;
    }

    /**
     * Time has passed, or the user's code has acted or thrown, so tests may give other answers now.
     */
    default void changed() {}
  }

  /** An answer that was given. */
  record Reading(Input input, Object value) {}

  /** The answers to the next calls, of which the last one stays. */
  private static final class Lines {
    private final List<Object> values;
    private int next;

    Lines(List<Object> values) {
      this.values = values;
    }

    Object peek() {
      return values.get(next);
    }

    Object take() {
      Object value = peek();
      next = Math.min(next + 1, values.size() - 1);
      return value;
    }
  }

  /** The test has not said what something answers. */
  static final class Unscripted extends IllegalStateException {
    private static final long serialVersionUID = 1;

    Unscripted(String message) {
      super(message);
    }
  }

  /** Stands for a throwable of any class, which a failOn takes it for. */
  static final class Thrown extends RuntimeException {
    private static final long serialVersionUID = 1;
    private final Class<? extends Throwable> type;

    Thrown(String leaf, Class<? extends Throwable> type) {
      super('"' + leaf + "\" threw " + type.getName(), null, true, false);
      this.type = type;
    }
  }

  /** A throw that is to come, once this many more calls have passed. */
  private static final class Fault {
    private final RuntimeException thrown;
    private int callsBefore;

    Fault(RuntimeException thrown, int callsBefore) {
      this.thrown = thrown;
      this.callsBefore = callsBefore;
    }
  }

  private final Mould mould;
  private final Consumer<Reading> log;
  private final @Nullable Lines[] lines;
  private final Map<Integer, Fault> faults = new TreeMap<>();
  private Improviser improviser = input -> null;

  Script(Mould mould, Consumer<Reading> log) {
    this.mould = mould;
    this.log = log;
    lines = new Lines[mould.inputs.size()];
  }

  void improvise(Improviser source) {
    improviser = source;
  }

  /** The inputs take their answers from one queue. */
  void put(List<Input> inputs, List<Object> values) {
    Lines shared = new Lines(values);
    inputs.forEach(input -> lines[input.number()] = shared);
  }

  void throwOnce(List<Input> inputs, RuntimeException thrown, int callsBefore) {
    Fault shared = new Fault(thrown, callsBefore);
    inputs.forEach(input -> faults.put(input.number(), shared));
  }

  /** What the next call would give, if that is known. */
  @Nullable Object peek(Input input) {
    Lines scripted = lines[input.number()];
    if (scripted != null) {
      return scripted.peek();
    }
    return input.sort().isAction() ? input.sort().usual.get(0) : null;
  }

  /** How far the script has got with these inputs, and which throws are still to come. */
  List<Object> progress(List<Input> inputs) {
    List<Object> progress = new ArrayList<>();
    faults.forEach((input, fault) -> progress.add(List.of(input, fault.callsBefore)));
    for (Input input : inputs) {
      Lines scripted = lines[input.number()];
      progress.add(scripted == null ? 0 : scripted.next);
    }
    return progress;
  }

  /** For a value that the tree did not read and a test asks about. */
  Object unread(Input input, @Nullable Object scripted) {
    Object improvised = improviser.answer(input);
    return required(input, improvised != null ? improvised : scripted);
  }

  /** Stands for the hooks of an action, which do nothing in a twin. */
  void cleanUp() {
    improviser.changed();
  }

  void assign() {
    improviser.changed();
  }

  /** A class that the throwable has if this failOn is to catch it. A gap in the test never is. */
  Class<?> catches(int failOn, Throwable thrown) {
    Class<?> type = thrown instanceof Thrown standIn ? standIn.type : thrown.getClass();
    return !(thrown instanceof Unscripted)
            && Objects.requireNonNull(mould.caught.get(failOn)).isAssignableFrom(type)
        ? Throwable.class
        : Void.class;
  }

  boolean test(int number) {
    return (Boolean) answer(number);
  }

  boolean act(int number) {
    return answer(number) == Status.SUCCESS;
  }

  Status run(int number) {
    return (Status) answer(number);
  }

  double time(int number) {
    return (Double) answer(number);
  }

  int count(int number) {
    return ((Double) answer(number)).intValue();
  }

  int branch(int number) {
    List<String> cases = mould.inputs.get(number).cases();
    int branch = cases.indexOf((String) answer(number));
    return branch >= 0 ? branch : cases.indexOf(Input.OTHERWISE);
  }

  @SuppressWarnings("unchecked") // Twin takes only the function that fits the node.
  Status steer(int number, Object handles) {
    Function<Object, Status> method = (Function<Object, Status>) answer(number);
    improviser.changed();
    Status result = method.apply(handles);
    improviser.changed();
    return result;
  }

  private Object answer(int number) {
    Input input = mould.inputs.get(number);
    if (input.sort().isAction()) {
      improviser.changed();
    }
    Fault fault = faults.get(number);
    if (fault != null && fault.callsBefore-- == 0) {
      improviser.changed();
      faults.values().removeIf(fault::equals);
      throw fault.thrown;
    }
    RuntimeException improvised = improviser.fault(input);
    if (improvised != null) {
      improviser.changed();
      throw improvised;
    }
    Object value = improviser.answer(input);
    if (value == null) {
      Lines scripted = lines[number];
      value = required(input, scripted != null ? scripted.take() : peek(input));
    }
    log.accept(new Reading(input, value));
    return value;
  }

  private Object required(Input input, @Nullable Object value) {
    if (value != null) {
      return value;
    }
    String name = mould.inputNames.nameOf(input);
    List<String> others =
        mould.inputs.stream()
            .filter(other -> peek(other) == null)
            .map(mould.inputNames::nameOf)
            .filter(other -> !other.equals(name))
            .distinct()
            .toList();
    throw new Unscripted(
        String.format(
            "%s needs \"%s\" (%s), and the test has not said what it gives.\n  fix: before the tick, call %s%s",
            mould.title,
            name,
            input.at().node().origin(),
            input.example(name),
            others.isEmpty() ? "" : "\n  also not set: " + Words.list(others, 30)));
  }
}
