package dev.espalier.processor.internal.dsl;

import com.sun.source.tree.MethodInvocationTree;
import dev.espalier.compiler.internal.finding.Limits;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.finding.Spelling;
import dev.espalier.compiler.internal.kind.Answer;
import dev.espalier.compiler.internal.kind.Branch;
import dev.espalier.compiler.internal.kind.Call;
import dev.espalier.compiler.internal.kind.Kinds;
import dev.espalier.compiler.internal.kind.Parallel;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.Traits.Shape;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
  private final Frame frame;
  private final MethodInvocationTree call;
  private final String name;
  private final Origin origin;

  BuilderCall(Evaluator evaluator, Frame frame, MethodInvocationTree call) {
    this.evaluator = evaluator;
    this.frame = frame;
    this.call = call;
    name = Calls.nameOf(call);
    origin = frame.origin(call);
  }

  Value applyTo(Value receiver) {
    if (receiver instanceof Value.Builder builder) {
      return composite(builder)
          .or(() -> new Scopes(evaluator, builder, arguments(builder), origin).apply(name))
          .orElseGet(() -> decorate(new Value.Decorators(builder, List.of())));
    } else if (receiver instanceof Value.Decorators decorators) {
      return decorate(decorators);
    } else if (receiver instanceof Draft draft) {
      return switch (draft.head.kind().traits().parameters()) {
        case CASES -> addCase(draft);
        case LATCHES -> addPriority(draft);
        case WEIGHTS -> addOption(draft);
        default -> draft.with(recovered(() -> child(draft.builder(), "Composite")), null, origin);
      };
    } else if (receiver instanceof Value.Test test && name.equals("then")) {
      return when(
          test.builder(),
          test.test(),
          branch(test.builder(), 0),
          TreeNode.leaf(Answer.SUCCEED, Detail.NONE, origin),
          test.origin());
    } else if (receiver instanceof Value.Built built) {
      TreeNode node = built.node();
      if (name.equals("otherwise") && node.traits().shape() == Shape.TEST_AND_BRANCHES) {
        return when(
            built.builder(),
            node.children().get(0),
            node.children().get(1),
            branch(built.builder(), 0),
            node.origin());
      } else if (name.equals("withMemory") && node.detail() instanceof Detail.Items items) {
        return new Value.Built(
            built.builder(),
            new TreeNode(
                node.kind(),
                new Detail.Items(items.item(), items.size(), items.list(), true),
                null,
                node.children(),
                node.origin()));
      }
      throw Problem.UNSUPPORTED_SYNTAX.reject(
          origin,
          "This node is finished, so ." + name + "(..) cannot follow it.",
          "a decorator has one child: put several under a sequence, and write decorators before their child.");
    }
    throw Problem.UNSUPPORTED_SYNTAX.reject(
        origin,
        "." + name + "(..) cannot be called here, because a tree method never runs.",
        receiver instanceof Value.Test
            ? "add .then(..)."
            : "pass the value to the builder as it is.");
  }

  private Arguments arguments(Value.Builder builder) {
    return new Arguments(evaluator, frame, call, builder);
  }

  private Optional<Value> composite(Value.Builder builder) {
    Arguments arguments = arguments(builder);
    Kind kind = name.equals("race") ? Parallel.PARALLEL : Kinds.named(name).orElse(null);
    if (name.equals("when")) {
      return Optional.of(new Value.Test(builder, recovered(() -> condition(arguments)), origin));
    } else if (kind == null || !isComposite(kind.traits())) {
      return Optional.empty();
    }
    Parameters parameters = kind.traits().parameters();
    int counts =
        switch (parameters) {
          case THRESHOLDS -> arguments.size() >= 2 ? 2 : 0;
          case FAILURES, RETRIES -> 1;
          default -> 0;
        };
    // The counts are checked against the children later, when a loop may have moved on.
    IntStream.range(0, counts).forEach(arguments::value);
    String label =
        parameters == Parameters.CODE || parameters == Parameters.CASES
            ? null
            : arguments.label(counts);
    return Optional.of(
        new Draft(
            builder, new Draft.Head(kind, label, origin, shape(parameters, builder, arguments))));
  }

  private static boolean isComposite(Traits traits) {
    return traits.shape().max > 1 && traits.parameters() != Parameters.TEST;
  }

  private Draft.Shape shape(Parameters parameters, Value.Builder builder, Arguments arguments) {
    if (parameters == Parameters.THRESHOLDS && arguments.size() < 2) {
      return children ->
          name.equals("race")
              ? new Detail.Thresholds(1, 1, false)
              : new Detail.Thresholds(children.size(), 1, true);
    }
    return switch (parameters) {
      case THRESHOLDS ->
          children ->
              new Detail.Thresholds(
                  threshold(arguments, 0, children), threshold(arguments, 1, children), false);
      case FAILURES ->
          children ->
              new Detail.Thresholds(children.size(), threshold(arguments, 0, children), false);
      case RETRIES ->
          always(Detail.Count.atOnce(arguments.count(0, 0, false, "use 0 or more retries.")));
      case CODE -> always(evaluator.leaves.control(arguments.closure(0), builder.robot(), false));
      case CASES ->
          new Switches(evaluator.destination, arguments.read(0), arguments.origin(0), origin);
      case LATCHES ->
          children ->
              new Detail.Priorities(
                  children.stream()
                      .flatMap(child -> Stream.ofNullable(child.constant))
                      .map(latches -> Objects.equals(latches.constant(), true))
                      .toList());
      case WEIGHTS -> this::weights;
      default -> always(Detail.NONE);
    };
  }

  private static Draft.Shape always(Detail detail) {
    return children -> detail;
  }

  private int threshold(Arguments arguments, int index, List<Draft> children) {
    String fix = "use a count from 1 to " + children.size() + ", the number of its children.";
    int count = arguments.count(index, 1, false, fix);
    if (count > children.size()) {
      throw Problem.BAD_COUNT.reject(
          arguments.origin(index),
          "The count of " + name + " is " + count + ", which it can never reach.",
          fix);
    }
    return count;
  }

  private Value decorate(Value.Decorators decorators) {
    Value.Builder builder = decorators.builder();
    Optional<UnaryOperator<TreeNode>> wrapper = decorator(builder);
    if (wrapper.isPresent()) {
      return new Value.Decorators(
          builder, Stream.concat(decorators.wrappers().stream(), wrapper.stream()).toList());
    }
    TreeNode node = child(builder, decorators.wrappers().isEmpty() ? "TreeBuilder" : "Decorator");
    for (int i = decorators.wrappers().size() - 1; i >= 0; i--) {
      node = Limits.check(decorators.wrappers().get(i).apply(node));
    }
    return new Value.Built(builder, node);
  }

  private Optional<UnaryOperator<TreeNode>> decorator(Value.Builder builder) {
    Arguments arguments = arguments(builder);
    Kind kind =
        name.equals("decorator")
            ? Call.CONTROL
            : Kinds.named(name.replaceFirst("Forever$", ""))
                .filter(each -> isDecorator(each.traits()))
                .orElse(null);
    if (kind == null) {
      return Optional.empty();
    }
    List<TreeNode> test = tests(kind, arguments);
    Detail detail = detail(kind, builder, arguments);
    return Optional.of(
        child ->
            new TreeNode(
                kind,
                detail,
                null,
                Stream.concat(test.stream(), Stream.of(child)).toList(),
                origin));
  }

  /** A test that is its only child makes it a leaf to the builder. */
  private static boolean isDecorator(Traits traits) {
    return traits.shape()
            == (traits.parameters() == Parameters.TEST ? Shape.TEST_AND_BODY : Shape.BODY)
        && traits.parameters() != Parameters.ITEMS;
  }

  private List<TreeNode> tests(Kind kind, Arguments arguments) {
    return kind.traits().parameters() == Parameters.TEST
        ? List.of(condition(arguments))
        : List.of();
  }

  /** Of a leaf or a decorator. */
  private Detail detail(Kind kind, Value.Builder builder, Arguments arguments) {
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

  /** The node that a call adds, on one of the builder's interfaces. */
  private TreeNode child(Value.Builder builder, String receiverType) {
    Arguments arguments = arguments(builder);
    return switch (name) {
      case "child" -> arguments.node(0);
      case "condition" -> test(arguments);
      case "action" -> action(arguments, 0);
      case "behavior" ->
          TreeNode.leaf(
              Call.ACTION, evaluator.leaves.behavior(arguments.lambda(0)), arguments.origin(0));
      default -> {
        Kind kind =
            Kinds.named(name)
                .filter(
                    each ->
                        each.traits().shape().max <= 1
                            && !isDecorator(each.traits())
                            && each.traits().parameters() != Parameters.ITEMS)
                .orElseThrow(() -> unknown(receiverType));
        yield new TreeNode(
            kind, detail(kind, builder, arguments), null, tests(kind, arguments), origin);
      }
    };
  }

  private Rejection unknown(String receiverType) {
    Workspace workspace = evaluator.workspace;
    Function<String, Set<String>> methods =
        type -> workspace.members().names(workspace.type(Library.DSL + "." + type));
    String fix =
        methods.apply("TreeBuilder").contains(name) && !methods.apply(receiverType).contains(name)
            ? "nest it: .child(bt." + name + "(..))."
            : Spelling.suggest(
                name, methods.apply(receiverType), "use a method of " + receiverType + ".");
    return Problem.UNSUPPORTED_SYNTAX.reject(
        origin, name + "(..) is not part of the builder here.", fix);
  }

  private TreeNode condition(Arguments arguments) {
    return TreeNode.leaf(
        Call.CONDITION, evaluator.leaves.condition(arguments.lambda(0)), arguments.origin(0));
  }

  private TreeNode action(Arguments arguments, int index) {
    return TreeNode.leaf(
        Call.ACTION, evaluator.leaves.action(arguments.lambda(index)), arguments.origin(index));
  }

  private TreeNode test(Arguments arguments) {
    return arguments.isClosure(0) ? condition(arguments) : pureTest(arguments);
  }

  private TreeNode pureTest(Arguments arguments) {
    TreeNode test = arguments.node(0);
    Predicate<TreeNode> isImpure =
        test.holdsAction() ? TreeNode::holdsAction : node -> node.can(Outcome.RUNNING);
    if (!isImpure.test(test)) {
      return test;
    }
    TreeNode culprit = test;
    while (!culprit.acts() && culprit.children().stream().anyMatch(isImpure)) {
      culprit = culprit.children().stream().filter(isImpure).findFirst().orElseThrow();
    }
    throw Problem.IMPURE_TEST.reject(
        arguments.origin(0),
        culprit.description()
            + " ("
            + culprit.origin()
            + ")"
            + (culprit.acts() ? " acts" : " can return RUNNING"));
  }

  /** A subtree or an action, whichever the argument is. */
  private TreeNode branch(Value.Builder builder, int index) {
    Arguments arguments = arguments(builder);
    return recovered(
        () -> arguments.isClosure(index) ? action(arguments, index) : arguments.node(index));
  }

  private static Value when(
      Value.Builder builder, TreeNode test, TreeNode then, TreeNode otherwise, Origin at) {
    return new Value.Built(
        builder,
        Limits.check(
            new TreeNode(
                Branch.IF_THEN_ELSE, Detail.NONE, null, List.of(test, then, otherwise), at)));
  }

  private Value addPriority(Draft draft) {
    Value.Builder builder = draft.builder();
    if (name.equals("otherwise")) {
      return new Value.Built(builder, draft.with(branch(builder, 0), null, origin).finish());
    } else if (!name.equals("when") && !name.equals("latch")) {
      throw unknown("Priorities");
    }
    Typed latches = Typed.constant(evaluator.workspace, name.equals("latch"));
    return draft
        .with(recovered(() -> test(arguments(builder))), latches, origin)
        .with(branch(builder, 1), null, origin);
  }

  private Value addOption(Draft draft) {
    if (!name.equals("option")) {
      throw unknown("Weighted");
    }
    Typed weight = Typed.constant(evaluator.workspace, arguments(draft.builder()).weight());
    return draft.with(branch(draft.builder(), 1), weight, origin);
  }

  private Detail weights(List<Draft> options) {
    Detail.Weights odds =
        new Detail.Weights(
            options.stream()
                .map(option -> (Double) Objects.requireNonNull(option.constant).constant())
                .toList(),
            null);
    if (!odds.areValid()) {
      throw Problem.BAD_COUNT.reject(
          origin,
          "All weights are 0, so no option can be drawn.",
          "give one of them a weight above 0.");
    }
    return odds;
  }

  private Value addCase(Draft draft) {
    Value.Builder builder = draft.builder();
    if (name.equals("otherwise")) {
      return new Value.Built(builder, draft.with(branch(builder, 0), null, origin).finish());
    } else if (!name.equals("when")) {
      throw unknown("Switch");
    }
    Arguments arguments = arguments(builder);
    Typed constant = evaluator.data(arguments.tree(0), frame, "A case");
    if (!(constant.constant() instanceof VariableElement element)) {
      throw Problem.NOT_CONSTANT.reject(
          arguments.origin(0), "A case", "name a constant of the enum.");
    } else if (draft.steps().stream()
        .anyMatch(step -> step.constant != null && element.equals(step.constant.constant()))) {
      throw Problem.DUPLICATE_CASE.reject(arguments.origin(0), element.getSimpleName());
    }
    return draft.with(branch(builder, 1), constant, origin);
  }

  /**
   * The node, or after its error one that keeps its place, so that its siblings are still checked.
   */
  private TreeNode recovered(Supplier<TreeNode> node) {
    List<TreeNode> made = new ArrayList<>();
    evaluator.recovering(
        () -> {
          made.add(node.get());
          return new Value.Broken();
        });
    return made.isEmpty() ? TreeNode.leaf(Answer.SUCCEED, Detail.NONE, origin) : made.get(0);
  }
}
