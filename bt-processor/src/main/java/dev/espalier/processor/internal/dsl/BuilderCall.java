package dev.espalier.processor.internal.dsl;

import com.sun.source.tree.MethodInvocationTree;
import dev.espalier.compiler.internal.finding.BuilderMessages;
import dev.espalier.compiler.internal.finding.Limits;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.kind.Answer;
import dev.espalier.compiler.internal.kind.Branch;
import dev.espalier.compiler.internal.kind.Call;
import dev.espalier.compiler.internal.kind.Kinds;
import dev.espalier.compiler.internal.kind.Parallel;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Kind.Shape;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.VariableElement;

/** Applies one call of the builder's grammar. */
final class BuilderCall {
  private final Evaluator evaluator;
  private final Value.Building receiver;
  private final Value.Builder builder;
  private final Arguments arguments;
  private final String name;
  private final Origin origin;

  BuilderCall(Evaluator evaluator, Frame frame, Value target, MethodInvocationTree call) {
    this.evaluator = evaluator;
    name = Calls.nameOf(call);
    origin = frame.origin(call);
    receiver = frame.as(Value.Building.class, target, call, BuilderMessages.CALL_ON_VALUE, name);
    builder = receiver.builder();
    arguments = new Arguments(evaluator, frame, call, builder);
  }

  Value apply() {
    if (receiver instanceof Value.OpenDecorators decorators) {
      return decorate(decorators.wrappers());
    } else if (receiver instanceof Draft draft) {
      return add(draft);
    } else if (receiver instanceof Value.Built built) {
      return amend(built.node());
    } else if (receiver instanceof Value.Test test) {
      if (!name.equals("then")) {
        throw BuilderMessages.CALL_ON_WHEN.reject(origin, name);
      }
      return when(List.of(test.test(), branch(0), succeed()), test.origin());
    }
    Scopes scopes = new Scopes(evaluator, arguments, origin);
    return switch (name) {
      case "when" -> new Value.Test(builder, recovered(this::condition), origin);
      case "race" -> composite(Parallel.PARALLEL);
      case "on" -> new Value.Built(builder, scopes.on());
      case "forEach" -> new Value.Built(builder, scopes.forEach());
      case "forEachIndex" -> new Value.Built(builder, scopes.forEachIndex());
      case "xml" -> new Value.Built(builder, evaluator.bridge.call(arguments, origin));
      default ->
          kind(name, BuilderCall::isComposite)
              .map(this::composite)
              .orElseGet(() -> decorate(List.of()));
    };
  }

  private static Optional<Kind> kind(String word, Predicate<Traits> fits) {
    return Kinds.named(word).filter(kind -> fits.test(kind.traits()));
  }

  private static boolean isComposite(Traits traits) {
    return traits.shape().max > 1 && traits.parameters() != Parameters.TEST;
  }

  /** A test that is its only child makes it a leaf to the builder. */
  private static boolean isDecorator(Traits traits) {
    Shape shape = traits.parameters() == Parameters.TEST ? Shape.TEST_AND_BODY : Shape.BODY;
    return traits.shape() == shape && traits.parameters() != Parameters.ITEMS;
  }

  private static boolean isLeaf(Traits traits) {
    return traits.shape().max <= 1
        && !isDecorator(traits)
        && traits.parameters() != Parameters.ITEMS;
  }

  /** The calls that may follow a finished node. */
  private Value amend(TreeNode node) {
    List<TreeNode> children = node.children();
    if (name.equals("otherwise") && node.traits().shape() == Shape.TEST_AND_BRANCHES) {
      return when(List.of(children.get(0), children.get(1), branch(0)), node.origin());
    } else if (name.equals("withMemory") && node.detail() instanceof Detail.Items items) {
      Detail detail = new Detail.Items(items.item(), items.size(), items.list(), true);
      return new Value.Built(
          builder, new TreeNode(node.kind(), detail, null, children, node.origin()));
    }
    throw BuilderMessages.CALL_ON_NODE.reject(origin, name);
  }

  private Value when(List<TreeNode> testAndBranches, Origin at) {
    TreeNode node = new TreeNode(Branch.IF_THEN_ELSE, Detail.NONE, null, testAndBranches, at);
    return new Value.Built(builder, Limits.check(node));
  }

  private Value composite(Kind kind) {
    Parameters parameters = kind.traits().parameters();
    int counts =
        switch (parameters) {
          case THRESHOLDS -> arguments.size() >= 2 ? 2 : 0;
          case FAILURES, RETRIES -> 1;
          default -> 0;
        };
    // The counts are checked against the children later, when a loop may have moved on.
    IntStream.range(0, counts).forEach(arguments::value);
    boolean takesLabel = parameters != Parameters.CODE && parameters != Parameters.CASES;
    String label = takesLabel ? arguments.label(counts) : null;
    return new Draft(builder, new Draft.Head(kind, label, origin, detailOfComposite(kind)), null);
  }

  private Function<Draft, Detail> detailOfComposite(Kind kind) {
    return switch (kind.traits().parameters()) {
      case THRESHOLDS -> this::thresholds;
      case FAILURES ->
          draft ->
              new Detail.Thresholds(draft.children().size(), arguments.threshold(0, draft), false);
      case RETRIES -> always(arguments.retries());
      case CODE -> always(evaluator.leaves.control(arguments.closure(0), builder.robot(), false));
      case CASES ->
          Switches.over(evaluator.destination, arguments.read(0), arguments.origin(0))::detail;
      case LATCHES -> draft -> new Detail.Priorities(draft.constants(Boolean.class));
      case WEIGHTS -> this::weights;
      default -> always(Detail.NONE);
    };
  }

  private static Function<Draft, Detail> always(Detail detail) {
    return draft -> detail;
  }

  private Detail thresholds(Draft draft) {
    if (arguments.size() >= 2) {
      return new Detail.Thresholds(
          arguments.threshold(0, draft), arguments.threshold(1, draft), false);
    }
    return name.equals("race")
        ? new Detail.Thresholds(1, 1, false)
        : new Detail.Thresholds(draft.children().size(), 1, true);
  }

  private Detail weights(Draft draft) {
    Detail.Weights weights = new Detail.Weights(draft.constants(Double.class), null);
    if (!weights.areValid()) {
      throw BuilderMessages.ZERO_WEIGHTS.reject(origin);
    }
    return weights;
  }

  private Value add(Draft draft) {
    return switch (draft.head.kind().traits().parameters()) {
      case CASES -> name.equals("otherwise") ? otherwise(draft) : addCase(draft);
      case LATCHES -> name.equals("otherwise") ? otherwise(draft) : addPriority(draft);
      case WEIGHTS -> addOption(draft);
      default -> draft.with(recovered(this::child), null, origin);
    };
  }

  private Value otherwise(Draft draft) {
    return new Value.Built(builder, draft.with(branch(0), null, origin).finish());
  }

  private Value addCase(Draft draft) {
    if (!name.equals("when")) {
      throw unknown();
    }
    Typed constant = evaluator.data(arguments.tree(0), arguments.frame, "A case");
    if (!(constant.constant() instanceof VariableElement element)) {
      throw BuilderMessages.CASE_NOT_CONSTANT.reject(arguments.origin(0));
    } else if (draft.constants(VariableElement.class).contains(element)) {
      throw BuilderMessages.DUPLICATE_CASE.reject(arguments.origin(0), element.getSimpleName());
    }
    return draft.with(branch(1), constant, origin);
  }

  private Value addPriority(Draft draft) {
    if (!name.equals("when") && !name.equals("latch")) {
      throw unknown();
    }
    Typed latches = Typed.constant(evaluator.workspace, name.equals("latch"));
    return draft.with(recovered(this::test), latches, origin).with(branch(1), null, origin);
  }

  private Value addOption(Draft draft) {
    if (!name.equals("option")) {
      throw unknown();
    }
    Typed weight = Typed.constant(evaluator.workspace, arguments.weight());
    return draft.with(branch(1), weight, origin);
  }

  /** Adds a decorator to those that wait for their child, or else that child. */
  private Value decorate(List<UnaryOperator<TreeNode>> wrappers) {
    Optional<Kind> kind =
        name.equals("decorator")
            ? Optional.of(Call.CONTROL)
            : kind(name.replaceFirst("Forever$", ""), BuilderCall::isDecorator);
    if (kind.isPresent()) {
      return new Value.OpenDecorators(builder, append(wrappers, decorator(kind.get())));
    }
    TreeNode node = child();
    for (int i = wrappers.size() - 1; i >= 0; i--) {
      node = Limits.check(wrappers.get(i).apply(node));
    }
    return new Value.Built(builder, node);
  }

  private UnaryOperator<TreeNode> decorator(Kind kind) {
    List<TreeNode> tests = tests(kind);
    Detail detail = detail(kind);
    return child -> new TreeNode(kind, detail, null, append(tests, child), origin);
  }

  private static <T> List<T> append(List<T> items, T last) {
    return Stream.concat(items.stream(), Stream.of(last)).toList();
  }

  private List<TreeNode> tests(Kind kind) {
    return kind.traits().parameters() == Parameters.TEST ? List.of(condition()) : List.of();
  }

  /** Of a leaf or a decorator. */
  private Detail detail(Kind kind) {
    return switch (kind.traits().parameters()) {
      case ROUNDS ->
          name.equals(kind.traits().word())
              ? arguments.rounds()
              : new Detail.Count(Detail.Count.FOREVER, null);
      case TIME -> arguments.span();
      case TIME_LIMIT -> arguments.limit();
      case RATE -> arguments.period();
      case PROBABILITY -> arguments.probability();
      case THROWABLE -> arguments.caught();
      case CODE ->
          kind.traits().role() == Role.CUSTOM
              ? evaluator.leaves.control(arguments.closure(0), builder.robot(), true)
              : evaluator.leaves.cleanUp(arguments.lambda(0));
      case NONE, TEST, RETRIES, ITEMS, THRESHOLDS, FAILURES, WEIGHTS, CASES, LATCHES -> Detail.NONE;
    };
  }

  /** The node that this call adds to its receiver. */
  private TreeNode child() {
    return switch (name) {
      case "child" -> arguments.node(0);
      case "condition" -> test();
      case "action" -> leaf(Call.ACTION, evaluator.leaves::action, 0);
      case "behavior" -> leaf(Call.ACTION, evaluator.leaves::behavior, 0);
      default -> {
        Kind kind = kind(name, BuilderCall::isLeaf).orElseThrow(this::unknown);
        yield new TreeNode(kind, detail(kind), null, tests(kind), origin);
      }
    };
  }

  private Rejection unknown() {
    String type = StaticTypes.interfaceOf(receiver);
    if (methodsOf("TreeBuilder").contains(name) && !methodsOf(type).contains(name)) {
      return BuilderMessages.CALL_NOT_NESTED.reject(origin, name);
    }
    return BuilderMessages.UNKNOWN_CALL
        .suggesting(name, methodsOf(type))
        .reject(origin, name, type);
  }

  private Set<String> methodsOf(String type) {
    return evaluator.workspace.members().names(evaluator.workspace.type(Library.DSL + "." + type));
  }

  private TreeNode leaf(Kind kind, Function<Lambda, Leaf> reader, int index) {
    return TreeNode.leaf(kind, reader.apply(arguments.lambda(index)), arguments.origin(index));
  }

  private TreeNode condition() {
    return leaf(Call.CONDITION, evaluator.leaves::condition, 0);
  }

  /** A condition, or a subtree that only tests. */
  private TreeNode test() {
    if (arguments.isClosure(0)) {
      return condition();
    }
    TreeNode test = arguments.node(0);
    Predicate<TreeNode> isImpure =
        test.holdsAction() ? TreeNode::holdsAction : node -> node.can(Outcome.RUNNING);
    if (!isImpure.test(test)) {
      return test;
    }
    TreeNode cause = test;
    while (!cause.acts() && cause.children().stream().anyMatch(isImpure)) {
      cause = cause.children().stream().filter(isImpure).findFirst().orElseThrow();
    }
    Message message = cause.acts() ? BuilderMessages.TEST_ACTS : BuilderMessages.TEST_MAY_RUN;
    throw message.reject(arguments.origin(0), cause.description(), cause.origin());
  }

  /** A subtree or an action, whichever the argument is. */
  private TreeNode branch(int index) {
    return recovered(
        () ->
            arguments.isClosure(index)
                ? leaf(Call.ACTION, evaluator.leaves::action, index)
                : arguments.node(index));
  }

  /** After an error, another node keeps its place, so that its siblings are still checked. */
  private TreeNode recovered(Supplier<TreeNode> node) {
    return evaluator.attempt(node).orElseGet(this::succeed);
  }

  private TreeNode succeed() {
    return TreeNode.leaf(Answer.SUCCEED, Detail.NONE, origin);
  }
}
