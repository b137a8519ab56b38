package dev.espalier.processor.internal.dsl;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import dev.espalier.compiler.internal.finding.BuilderMessages;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.processor.internal.resolve.Calls;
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
  final Frame frame;
  final Value.Builder builder;
  private final Evaluator evaluator;
  private final MethodInvocationTree call;
  private final String name;

  /** Each is evaluated once; a second time would double the work at every level of the tree. */
  private final Map<Integer, Value> values = new HashMap<>();

  Arguments(Evaluator evaluator, Frame frame, MethodInvocationTree call, Value.Builder builder) {
    this.evaluator = evaluator;
    this.frame = frame;
    this.call = call;
    this.builder = builder;
    name = Calls.nameOf(call);
  }

  int size() {
    return call.getArguments().size();
  }

  ExpressionTree tree(int index) {
    if (index >= size()) {
      throw BuilderMessages.MISSING_ARGUMENT.reject(frame.origin(call), name);
    }
    return call.getArguments().get(index);
  }

  Origin origin(int index) {
    return frame.origin(tree(index));
  }

  Value value(int index) {
    return values.computeIfAbsent(index, key -> evaluator.below(tree(index), frame));
  }

  /** The type argument that is written at the call, if any. */
  Optional<TypeMirror> typeArgument() {
    return call.getTypeArguments().stream().findFirst().map(frame::type);
  }

  TreeNode node(int index) {
    return frame.node(value(index), tree(index));
  }

  boolean isClosure(int index) {
    return value(index) instanceof Value.Closure;
  }

  Value.Closure closure(int index) {
    return frame.as(Value.Closure.class, value(index), tree(index), BuilderMessages.NOT_A_LAMBDA);
  }

  Lambda lambda(int index) {
    return Lambda.apply(closure(index), List.of(builder.robot()));
  }

  /** A value that the node reads from the robot. */
  Typed read(int index) {
    return evaluator.leaves.value(lambda(index));
  }

  @Nullable String label(int index) {
    return index < size() ? constant(index, "A label").toString() : null;
  }

  private Object constant(int index, String what) {
    Object value = evaluator.data(tree(index), frame, what).constant();
    if (value == null) {
      throw BuilderMessages.NOT_CONSTANT.reject(origin(index), what);
    }
    return value;
  }

  Detail.Span span() {
    if (!(constant(1, "The unit") instanceof VariableElement unit)
        || !evaluator.workspace.is(unit.asType(), ClassName.get(TimeUnit.class))) {
      throw BuilderMessages.BAD_UNIT.reject(origin(1));
    }
    long nanosPerUnit = TimeUnit.valueOf(unit.getSimpleName().toString()).toNanos(1);
    if (isClosure(0)) {
      return new Detail.Span(nanosPerUnit, read(0).expr());
    }
    double amount = number(0, "The time", BuilderMessages.NOT_CONSTANT_OR_READ);
    if (amount < 0 || !Double.isFinite(amount)) {
      throw BuilderMessages.BAD_TIME.reject(origin(0), name, amount);
    }
    return Detail.Span.ofNanos(amount * (double) nanosPerUnit);
  }

  /** Zero is no limit to a timeout, which arithmetic is unlikely to have meant. */
  Detail.Span limit() {
    Detail.Span span = span();
    boolean isComputed =
        value(0) instanceof Value.Data data && data.typed().is(Typed.Trait.COMPUTED);
    if (span.isZero() && isComputed) {
      throw BuilderMessages.ZERO_TIMEOUT.reject(origin(0));
    }
    return span;
  }

  Detail.Span period() {
    double hertz = number(0, "The rate", BuilderMessages.NOT_CONSTANT);
    if (hertz <= 0 || !Double.isFinite(hertz)) {
      throw BuilderMessages.BAD_RATE.reject(origin(0), name, hertz);
    }
    return Detail.Span.ofNanos(1e9 / hertz);
  }

  Detail.Probability probability() {
    double probability = number(0, "The probability", BuilderMessages.NOT_CONSTANT);
    if (!(probability >= 0 && probability <= 1)) {
      throw BuilderMessages.BAD_PROBABILITY.reject(origin(0), probability);
    }
    return new Detail.Probability(probability, null);
  }

  double weight() {
    double weight = number(0, "The weight", BuilderMessages.NOT_CONSTANT);
    if (weight < 0 || !Double.isFinite(weight)) {
      throw BuilderMessages.BAD_WEIGHT.reject(origin(0), weight);
    }
    return weight;
  }

  Detail.Caught caught() {
    Typed type = evaluator.data(tree(0), frame, "The class of failOn");
    if (type.expr().withoutCasts() instanceof Expr.Member literal
        && literal.name().equals("class")
        && literal.target() instanceof Expr.TypeRef named
        && named.type() instanceof ClassName thrown) {
      return new Detail.Caught(literal, thrown.reflectionName());
    }
    throw BuilderMessages.CLASS_NOT_CONSTANT.reject(origin(0));
  }

  /** The count of a loop, which may be read from the robot. */
  Detail.Count rounds() {
    if (isClosure(0)) {
      return new Detail.Count(0, read(0).expr());
    }
    return new Detail.Count(
        count(BuilderMessages.NOT_CONSTANT_OR_READ, BuilderMessages.BAD_ROUNDS), null);
  }

  Detail.Count retries() {
    return Detail.Count.atOnce(count(BuilderMessages.NOT_CONSTANT, BuilderMessages.BAD_RETRIES));
  }

  private int count(Message notConstant, Message negative) {
    double count = number(0, "The count", notConstant);
    if (count < 0) {
      throw negative.reject(origin(0), name, (long) count);
    }
    return (int) count;
  }

  int threshold(int index, Draft parallel) {
    double count = number(index, "The count", BuilderMessages.NOT_CONSTANT);
    int children = parallel.children().size();
    if (count < 1) {
      throw BuilderMessages.THRESHOLD_TOO_LOW.reject(origin(index), name, (long) count, children);
    } else if ((int) count > children) {
      throw BuilderMessages.THRESHOLD_TOO_HIGH.reject(origin(index), name, (int) count, children);
    }
    return (int) count;
  }

  private double number(int index, String what, Message notConstant) {
    if (frame.data(value(index), tree(index), what).constant() instanceof Number number) {
      return number.doubleValue();
    }
    throw notConstant.reject(origin(index), what + " of " + name, tree(index));
  }
}
