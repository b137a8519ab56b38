package dev.espalier.testkit.internal.twin;

import dev.espalier.compiler.Input;
import dev.espalier.runtime.Status;
import dev.espalier.testkit.internal.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Stands in for the robot of a twin, whose generated code calls it for every leaf and value. */
public final class ScriptedRobot {
  /** Makes up the answers in an exploration. */
  public interface AnswerSource {
    /** Gives null to leave the answer to the script. */
    @Nullable Object answer(Input input);

    /** Gives what the call is to throw in the place of an answer, if anything. */
    default @Nullable RuntimeException fault(Input input) {
      return null;
    }

    /** Time has passed, or the user's code has acted or thrown, so tests may answer otherwise. */
    default void changed() {}

    /** A random node draws again, and owes nothing to its last draw. */
    default void redraw(Input input) {}
  }

  /** An answer that was given. */
  public record Reading(Input input, Object value) {}

  /** The answers to the next calls, of which the last one stays. */
  private static final class Answers {
    private final List<Object> values;
    private int next;

    Answers(List<Object> values) {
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
  public static final class Unscripted extends IllegalStateException {
    private static final long serialVersionUID = 1;

    public Unscripted(String message) {
      super(message);
    }
  }

  /** Stands for a throwable of any class, which a failOn takes it for. */
  public static final class Thrown extends RuntimeException {
    private static final long serialVersionUID = 1;
    private final Class<? extends Throwable> type;

    public Thrown(String leaf, Class<? extends Throwable> type) {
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

  private final TwinClass twinClass;
  private final Consumer<Reading> log;
  private final @Nullable Answers[] answers;
  private final Map<Integer, Fault> faults = new TreeMap<>();
  private AnswerSource source = input -> null;

  ScriptedRobot(TwinClass twinClass, Consumer<Reading> log) {
    this.twinClass = twinClass;
    this.log = log;
    answers = new Answers[twinClass.inputs.size()];
  }

  public void answerFrom(AnswerSource source) {
    this.source = source;
  }

  /** The inputs take their answers from one queue. */
  void put(List<Input> inputs, List<Object> values) {
    Answers shared = new Answers(values);
    inputs.forEach(input -> answers[input.number()] = shared);
  }

  void throwOnce(List<Input> inputs, RuntimeException thrown, int callsBefore) {
    Fault shared = new Fault(thrown, callsBefore);
    inputs.forEach(input -> faults.put(input.number(), shared));
  }

  /** What the next call would give, if that is known. */
  public @Nullable Object peek(Input input) {
    Answers scripted = answers[input.number()];
    if (scripted != null) {
      return scripted.peek();
    }
    return input.sort().isAction() ? InputValues.usual(input).get(0) : null;
  }

  /** How far the script has got with these inputs, and which throws are still to come. */
  List<Object> progress(List<Input> inputs) {
    List<Object> progress = new ArrayList<>();
    faults.forEach((input, fault) -> progress.add(List.of(input, fault.callsBefore)));
    for (Input input : inputs) {
      Answers scripted = answers[input.number()];
      progress.add(scripted == null ? 0 : scripted.next);
    }
    return progress;
  }

  /** For a value that the tree did not read and a test asks about. */
  public Object unread(Input input, @Nullable Object scripted) {
    Object chosen = source.answer(input);
    return required(input, chosen != null ? chosen : scripted);
  }

  /** Stands for the hooks of an action, which do nothing in a twin. */
  void cleanUp() {
    source.changed();
  }

  public void assign() {
    source.changed();
  }

  /** A class that the throwable has if this failOn is to catch it. A gap in the test never is. */
  Class<?> catches(int failOn, Throwable thrown) {
    Class<?> type = thrown instanceof Thrown standIn ? standIn.type : thrown.getClass();
    return !(thrown instanceof Unscripted)
            && Objects.requireNonNull(twinClass.caught.get(failOn)).isAssignableFrom(type)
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
    List<String> cases = twinClass.inputs.get(number).cases();
    int branch = cases.indexOf((String) answer(number));
    return branch >= 0 ? branch : cases.indexOf(Input.OTHERWISE);
  }

  @SuppressWarnings("unchecked") // Twin takes only the function that fits the node.
  Status steer(int number, Object handles) {
    Function<Object, Status> method = (Function<Object, Status>) answer(number);
    source.changed();
    Status result = method.apply(handles);
    source.changed();
    return result;
  }

  private Object answer(int number) {
    Input input = twinClass.inputs.get(number);
    if (input.sort().isAction()) {
      source.changed();
    } else if (input.at().kind().draws()) {
      source.redraw(input);
    }
    Fault fault = faults.get(number);
    if (fault != null && fault.callsBefore-- == 0) {
      source.changed();
      faults.values().removeIf(fault::equals);
      throw fault.thrown;
    }
    RuntimeException chosen = source.fault(input);
    if (chosen != null) {
      source.changed();
      throw chosen;
    }
    Object value = source.answer(input);
    if (value == null) {
      Answers scripted = answers[number];
      value = required(input, scripted != null ? scripted.take() : peek(input));
    }
    log.accept(new Reading(input, value));
    return value;
  }

  private Object required(Input input, @Nullable Object value) {
    if (value != null) {
      return value;
    }
    String name = twinClass.inputNames.nameOf(input);
    List<Input> namesakes = twinClass.inputNames.find(name);
    List<String> others =
        twinClass.inputs.stream()
            .filter(other -> peek(other) == null)
            .map(twinClass.inputNames::nameOf)
            .filter(other -> !other.equals(name))
            .distinct()
            .toList();
    String form =
        "%s needs \"%s\" (%s), and the test has not said what it gives.\n  fix: before the tick, call %s";
    String rest = others.isEmpty() ? "" : "\n  also not set: " + Phrases.list(others, 30);
    boolean hasOwnOptions =
        input.at().kind().draws() && namesakes.stream().map(Input::cases).distinct().count() > 1;
    String place = hasOwnOptions ? "#" + (namesakes.indexOf(input) + 1) : "";
    String fix = InputValues.example(input, name + place) + rest;
    throw new Unscripted(form.formatted(twinClass.title, name, input.at().origin(), fix));
  }
}
