package dev.espalier.processor.internal.dsl;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.TypeSyntax;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads the arguments of one builder call. */
final class Arguments {
  private final Evaluator evaluator;
  private final Frame frame;
  private final MethodInvocationTree call;
  private final Value.Builder builder;

  /** Each is evaluated once; a second time would double the work at every level of the tree. */
  private final Map<Integer, Value> values = new HashMap<>();

  Arguments(Evaluator evaluator, Frame frame, MethodInvocationTree call, Value.Builder builder) {
    this.evaluator = evaluator;
    this.frame = frame;
    this.call = call;
    this.builder = builder;
  }

  int size() {
    return call.getArguments().size();
  }

  ExpressionTree tree(int index) {
    if (index >= size()) {
      throw Problem.UNSUPPORTED_SYNTAX.reject(
          frame.origin(call),
          Calls.nameOf(call) + "(..) lacks an argument.",
          "see its parameters in TreeBuilder.");
    }
    return call.getArguments().get(index);
  }

  Origin origin(int index) {
    return frame.origin(tree(index));
  }

  Value value(int index) {
    return values.computeIfAbsent(index, key -> evaluator.below(tree(index), frame));
  }

  Frame frame() {
    return frame;
  }

  /** The type argument that is written at the call, if any. */
  Optional<TypeMirror> typeArgument() {
    return call.getTypeArguments().stream().findFirst().map(new TypeSyntax(frame.scope())::resolve);
  }

  TreeNode node(int index) {
    return evaluator.node(value(index), tree(index), frame);
  }

  boolean isClosure(int index) {
    return value(index) instanceof Value.Closure;
  }

  Value.Closure closure(int index) {
    Value value = value(index);
    if (value instanceof Value.Closure closure) {
      return closure;
    }
    throw value instanceof Value.Broken
        ? new AlreadyReported()
        : Problem.BAD_LEAF.reject(
            origin(index),
            "The processor has to see the code of this argument.",
            "write a method reference or a lambda here; add a node with .child(..).");
  }

  Lambda lambda(int index) {
    return Lambda.apply(closure(index), List.of(builder.robot()));
  }

  /** A value that the node reads from the robot. */
  Typed read(int index) {
    return evaluator.leaves.value(lambda(index));
  }

  @Nullable String label(int index) {
    return index < size() ? evaluator.constant(tree(index), frame, "A label").toString() : null;
  }

  Detail.Span span() {
    if (!(evaluator.constant(tree(1), frame, "The unit") instanceof VariableElement unit)
        || !evaluator.workspace.is(unit.asType(), ClassName.get(TimeUnit.class))) {
      throw Problem.BAD_COUNT.reject(
          origin(1),
          "This is not a unit of time.",
          "use a java.util.concurrent.TimeUnit, such as SECONDS.");
    }
    long nanosPerUnit = TimeUnit.valueOf(unit.getSimpleName().toString()).toNanos(1);
    if (value(0) instanceof Value.Closure) {
      return new Detail.Span(nanosPerUnit, read(0).expr());
    }
    double amount = number(0, "The time", true);
    if (!(amount >= 0) || Double.isInfinite(amount)) {
      throw Problem.BAD_COUNT.reject(
          origin(0),
          "The time of " + Calls.nameOf(call) + " is " + amount + ".",
          "use a finite amount of 0 or more.");
    }
    return Detail.Span.ofNanos(amount * (double) nanosPerUnit);
  }

  /** Zero is no limit to a timeout, which arithmetic is unlikely to have meant. */
  Detail.Span limit() {
    Detail.Span span = span();
    if (span.isZero()
        && value(0) instanceof Value.Data data
        && data.typed().is(Typed.Trait.COMPUTED)) {
      throw Problem.BAD_COUNT.reject(
          origin(0),
          "The time of timeout comes out as 0, which would be no limit at all.",
          "divide as doubles, as in millis / 1000.0, or use a smaller unit; for no limit, write 0 itself.");
    }
    return span;
  }

  Detail.Span period() {
    double hertz = number(0, "The rate", false);
    if (!(hertz > 0) || Double.isInfinite(hertz)) {
      throw Problem.BAD_COUNT.reject(
          origin(0),
          "The rate of " + Calls.nameOf(call) + " is " + hertz + ".",
          "use a finite number of starts per second, above 0.");
    }
    return Detail.Span.ofNanos(1e9 / hertz);
  }

  Detail.Probability probability() {
    double probability = number(0, "The probability", false);
    if (!(probability >= 0 && probability <= 1)) {
      throw Problem.BAD_COUNT.reject(
          origin(0), "The probability is " + probability + ".", "use a number from 0 to 1.");
    }
    return new Detail.Probability(probability, null);
  }

  double weight() {
    double weight = number(0, "The weight", false);
    if (!(weight >= 0) || Double.isInfinite(weight)) {
      throw Problem.BAD_COUNT.reject(
          origin(0), "The weight is " + weight + ".", "use a finite number of 0 or more.");
    }
    return weight;
  }

  Detail.Caught caught() {
    Typed type = evaluator.data(tree(0), frame, "The class of failOn");
    if (type.expr().withoutCasts() instanceof Expr.Member literal
        && literal.name().equals("class")
        && literal.target() instanceof Expr.TypeRef named
        && named.type() instanceof ClassName name) {
      return new Detail.Caught(literal, name.reflectionName());
    }
    throw Problem.NOT_CONSTANT.reject(
        origin(0), "The class of failOn", "write it out, as in IOException.class.");
  }

  /** The count of a loop, which may be read from the robot. */
  Detail.Count rounds() {
    return value(0) instanceof Value.Closure
        ? new Detail.Count(0, read(0).expr())
        : new Detail.Count(
            count(0, 0, true, "use 0 or more, or " + Calls.nameOf(call) + "Forever()."), null);
  }

  int count(int index, int least, boolean mayBeRead, String fix) {
    double count = number(index, "The count", mayBeRead);
    if (count < least) {
      throw Problem.BAD_COUNT.reject(
          origin(index), "The count of " + Calls.nameOf(call) + " is " + (long) count + ".", fix);
    }
    return (int) count;
  }

  private double number(int index, String what, boolean mayBeRead) {
    if (evaluator.data(value(index), tree(index), frame, what).constant()
        instanceof Number number) {
      return number.doubleValue();
    }
    throw Problem.NOT_CONSTANT.reject(
        origin(index),
        what + " of " + Calls.nameOf(call),
        mayBeRead
            ? "use a constant, or have it read when the node starts: r -> " + tree(index) + "."
            : "use a literal, a static final constant or a parameter of the subtree.");
  }
}
