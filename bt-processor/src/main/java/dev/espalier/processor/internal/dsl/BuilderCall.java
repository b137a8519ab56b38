package dev.espalier.processor.internal.dsl;

import com.sun.source.tree.MethodInvocationTree;
import dev.espalier.compiler.internal.finding.Limits;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.finding.Spelling;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.VariableElement;

/** Applies one call of the builder's grammar. */
final class BuilderCall {
  private static final Map<String, Kind> KINDS =
      Stream.of(Kind.values()).collect(Collectors.toUnmodifiableMap(Kind::word, kind -> kind));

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
      return switch (draft.head.kind()) {
        case SWITCH -> addCase(draft);
        case PRIORITIES -> addPriority(draft);
        default -> draft.with(recovered(() -> child(draft.builder(), "Composite")), null, origin);
      };
    } else if (receiver instanceof Value.Test test && name.equals("then")) {
      return when(
          test.builder(),
          test.test(),
          branch(test.builder(), 0),
          TreeNode.leaf(Kind.SUCCEED, Detail.NONE, origin),
          test.origin());
    } else if (receiver instanceof Value.Built built) {
      TreeNode node = built.node();
      if (name.equals("otherwise") && node.kind() == Kind.IF_THEN_ELSE) {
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
    Kind kind = name.equals("race") ? Kind.PARALLEL : KINDS.get(name);
    if (name.equals("when")) {
      return Optional.of(new Value.Test(builder, recovered(() -> condition(arguments)), origin));
    } else if (kind == null || kind.maxChildren() < 2 || kind == Kind.UNTIL) {
      return Optional.empty();
    }
    int counts =
        switch (kind) {
          case PARALLEL -> arguments.size() >= 2 ? 2 : 0;
          case PARALLEL_ALL, RECOVERY -> 1;
          default -> 0;
        };
    // The counts are checked against the children later, when a loop may have moved on.
    IntStream.range(0, counts).forEach(arguments::value);
    String label = kind == Kind.CONTROL || kind == Kind.SWITCH ? null : arguments.label(counts);
    return Optional.of(
        new Draft(builder, new Draft.Head(kind, label, origin, shape(kind, builder, arguments))));
  }

  private Draft.Shape shape(Kind kind, Value.Builder builder, Arguments arguments) {
    if (kind == Kind.PARALLEL && arguments.size() < 2) {
      return children ->
          name.equals("race")
              ? new Detail.Thresholds(1, 1, false)
              : new Detail.Thresholds(children.size(), 1, true);
    }
    return switch (kind) {
      case PARALLEL ->
          children ->
              new Detail.Thresholds(
                  threshold(arguments, 0, children), threshold(arguments, 1, children), false);
      case PARALLEL_ALL ->
          children ->
              new Detail.Thresholds(children.size(), threshold(arguments, 0, children), false);
      case RECOVERY ->
          always(Detail.Count.atOnce(arguments.count(0, 0, false, "use 0 or more retries.")));
      case CONTROL ->
          always(evaluator.leaves.control(arguments.closure(0), builder.robot(), false));
      case SWITCH ->
          new Switches(evaluator.destination, arguments.read(0), arguments.origin(0), origin);
      case PRIORITIES ->
          children ->
              new Detail.Priorities(
                  children.stream()
                      .flatMap(child -> Stream.ofNullable(child.constant))
                      .map(latches -> Objects.equals(latches.constant(), true))
                      .toList());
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
    if (name.equals("until")) {
      TreeNode test = condition(arguments);
      return Optional.of(
          child -> new TreeNode(Kind.UNTIL, Detail.NONE, null, List.of(test, child), origin));
    }
    Detail detail =
        switch (name) {
          case "invert", "forceSuccess", "forceFailure", "untilFailure", "runOnce", "oneShot" ->
              Detail.NONE;
          case "repeat", "retry" -> arguments.rounds();
          case "repeatForever", "retryForever" -> new Detail.Count(Detail.Count.FOREVER, null);
          case "timeout" -> arguments.limit();
          case "delay", "cooldown" -> arguments.span();
          case "rateLimit", "throttle" -> arguments.period();
          case "failOn" -> arguments.caught();
          case "onEnd" -> evaluator.leaves.cleanUp(arguments.lambda(0));
          case "decorator" -> evaluator.leaves.control(arguments.closure(0), builder.robot(), true);
          default -> null;
        };
    Kind kind = KINDS.getOrDefault(name.replace("Forever", ""), Kind.CONTROL);
    return Optional.ofNullable(detail)
        .map(known -> child -> new TreeNode(kind, known, null, List.of(child), origin));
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
              Kind.ACTION, evaluator.leaves.behavior(arguments.lambda(0)), arguments.origin(0));
      case "succeed" -> TreeNode.leaf(Kind.SUCCEED, Detail.NONE, origin);
      case "fail" -> TreeNode.leaf(Kind.FAIL, Detail.NONE, origin);
      case "sleep" -> TreeNode.leaf(Kind.SLEEP, arguments.span(), origin);
      case "chance" -> TreeNode.leaf(Kind.CHANCE, arguments.probability(), origin);
      case "waitUntil" ->
          new TreeNode(Kind.WAIT_UNTIL, Detail.NONE, null, List.of(condition(arguments)), origin);
      default -> throw unknown(receiverType);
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
        Kind.CONDITION, evaluator.leaves.condition(arguments.lambda(0)), arguments.origin(0));
  }

  private TreeNode action(Arguments arguments, int index) {
    return TreeNode.leaf(
        Kind.ACTION, evaluator.leaves.action(arguments.lambda(index)), arguments.origin(index));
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
                Kind.IF_THEN_ELSE, Detail.NONE, null, List.of(test, then, otherwise), at)));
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
    return made.isEmpty() ? TreeNode.leaf(Kind.SUCCEED, Detail.NONE, origin) : made.get(0);
  }
}
