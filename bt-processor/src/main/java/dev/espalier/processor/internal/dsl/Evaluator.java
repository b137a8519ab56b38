package dev.espalier.processor.internal.dsl;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import dev.espalier.compiler.internal.finding.BuilderMessages;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Limits;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.processor.internal.body.RunningProof;
import dev.espalier.processor.internal.body.Syntax;
import dev.espalier.processor.internal.resolve.Application;
import dev.espalier.processor.internal.resolve.Argument;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Destination;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Overloads;
import dev.espalier.processor.internal.resolve.TypeSyntax;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Evaluates the expressions of tree methods. */
final class Evaluator {
  /** Far more than the largest tree needs; it stops a loop that builds nothing. */
  private static final int MAX_STEPS = 2_000_000;

  final Destination destination;
  final Workspace workspace;
  final StaticTypes types;
  final LeafReader leaves;
  final Subtrees subtrees = new Subtrees(this);
  final XmlBridge bridge;
  final Set<Finding> findings = new LinkedHashSet<>();

  private int steps;
  private int levels;

  Evaluator(Destination destination, RunningProof proof) {
    this.destination = destination;
    workspace = destination.workspace();
    types = new StaticTypes(workspace);
    leaves = new LeafReader(destination, proof, findings::addAll);
    bridge = new XmlBridge(this, proof);
  }

  /** The finished node of a method that builds a tree, unless it has an error. */
  Optional<TreeNode> tree(ExecutableElement method, List<Value> arguments, Supplier<Origin> at) {
    return attempt(
        () -> {
          Value value = subtrees.expand(method, arguments, null, at);
          return Frame.of(method, destination, null).node(value, resultOf(method));
        });
  }

  /** Where to point at a wrong result. */
  private Tree resultOf(ExecutableElement method) {
    MethodTree tree = workspace.sources().treeOf(method).orElseThrow();
    List<? extends StatementTree> body = tree.getBody().getStatements();
    Tree last = body.isEmpty() ? null : body.get(body.size() - 1);
    return last instanceof ReturnTree exit && exit.getExpression() != null
        ? exit.getExpression()
        : tree;
  }

  /**
   * Reports a mistake and carries on, so that independent ones show up together. Past a limit,
   * nothing carries on.
   */
  <T> Optional<T> attempt(Supplier<T> evaluation) {
    try {
      return Optional.of(evaluation.get());
    } catch (Rejection rejection) {
      if (rejection.finding().problem() == Problem.TREE_TOO_LARGE) {
        throw rejection;
      }
      findings.add(rejection.finding());
      return Optional.empty();
    } catch (AlreadyReported reported) {
      return Optional.empty();
    }
  }

  Value recovering(Supplier<Value> evaluation) {
    return attempt(evaluation).orElseGet(Value.Broken::new);
  }

  void step(Frame frame, Tree at) {
    if (++steps > MAX_STEPS) {
      throw BuilderMessages.TOO_MANY_STEPS.reject(frame.origin(at));
    }
  }

  /** Evaluates the argument of a builder call, which may be a node one level further down. */
  Value below(ExpressionTree tree, Frame frame) {
    if (levels >= TreeNode.MAX_DEPTH) {
      Limits.check(0, levels + 1, frame.origin(tree));
    }
    levels++;
    try {
      return evaluate(tree, frame);
    } finally {
      levels--;
    }
  }

  Value evaluate(ExpressionTree written, Frame frame) {
    ExpressionTree tree = Expressions.unwrap(written);
    step(frame, tree);
    Optional<Value> local = frame.local(tree).or(() -> new Tables(frame).part(tree));
    if (local.isPresent()) {
      return local.get() instanceof Value.Data ? resolve(tree, frame) : local.get();
    } else if (tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree) {
      return new Value.Closure(tree, frame.capturedBy(tree), null, null);
    } else if (tree instanceof MethodInvocationTree call) {
      return chain(call, frame);
    } else if (tree instanceof NewArrayTree array && array.getInitializers() != null) {
      return array(array, frame);
    } else if (tree instanceof ConditionalExpressionTree choice) {
      return choose(choice, frame);
    } else if (tree instanceof TypeCastTree cast) {
      Value operand = evaluate(cast.getExpression(), frame);
      return operand instanceof Value.Data
          ? resolve(tree, frame)
          : frame.convert(operand, frame.type(cast.getType()), cast);
    }
    return namedConstant(tree, frame).orElseGet(() -> resolve(tree, frame));
  }

  private Value resolve(ExpressionTree tree, Frame frame) {
    return new Value.Data(frame.read(tree, steps));
  }

  /** A plain value may be chosen at run time, and takes its type from both branches. */
  private Value choose(ConditionalExpressionTree choice, Frame frame) {
    Object test = data(choice.getCondition(), frame, "This test").constant();
    boolean isFalse = Objects.equals(test, false);
    Value chosen =
        evaluate(isFalse ? choice.getFalseExpression() : choice.getTrueExpression(), frame);
    if (chosen instanceof Value.Data) {
      return resolve(choice, frame);
    } else if (test == null) {
      throw testNotConstant(choice.getCondition(), frame);
    }
    return chosen;
  }

  /** A static final leaf or time unit stands for its initializer. */
  private Optional<Value> namedConstant(ExpressionTree tree, Frame frame) {
    ClassName unit = ClassName.get(TimeUnit.class);
    VariableElement field =
        TypeSyntax.firstName(tree)
            .flatMap(name -> new Expressions(frame.scope()).fieldOf(tree))
            .filter(
                found ->
                    found.getKind() == ElementKind.FIELD
                        && (isBuilderType(found.asType()) || workspace.is(found.asType(), unit)))
            .orElse(null);
    ExpressionTree initializer =
        field == null ? null : workspace.sources().initializerOf(field).orElse(null);
    if (field == null || initializer == null) {
      return Optional.empty();
    }
    workspace.audit().expectMember(frame.scope(), tree, field.asType(), List.of(field));
    types.declare(tree, field.asType());
    Frame home = Frame.of(field, destination, null);
    return Optional.of(home.convert(evaluate(initializer, home), field.asType(), initializer))
        .filter(value -> !(value instanceof Value.Data data) || data.typed().constant() != null);
  }

  private boolean isBuilderType(TypeMirror type) {
    return Assignments.isBuilderType(workspace, type);
  }

  /** Without a type of its own, the array gets that of its variable. */
  private Value array(NewArrayTree tree, Frame frame) {
    List<Value> items = tree.getInitializers().stream().map(item -> argument(item, frame)).toList();
    Value array = new Value.Table(items, workspace.type("java.lang.Object"), true);
    return tree.getType() == null
        ? array
        : withItemType(array, frame.type(tree.getType()), tree, frame);
  }

  private Value withItemType(Value table, TypeMirror item, Tree at, Frame frame) {
    return frame.convert(table, workspace.types().getArrayType(item), at);
  }

  /** Walks a chain of calls in a loop, because it can be thousands of calls long. */
  private Value chain(MethodInvocationTree last, Frame frame) {
    Deque<MethodInvocationTree> calls = new ArrayDeque<>();
    ExpressionTree start = last;
    while (start instanceof MethodInvocationTree call) {
      calls.push(call);
      start = Syntax.receiverOf(call);
    }
    boolean isValue = start instanceof ParenthesizedTree || start instanceof ArrayAccessTree;
    Value value =
        start != null && (isValue || frame.local(start).isPresent())
            ? evaluate(start, frame)
            : staticCall(calls.pop(), frame);
    if (value == null
        || value instanceof Value.Data
        || (value instanceof Value.Table && !calls.isEmpty())) {
      return resolve(last, frame);
    }
    for (MethodInvocationTree call : calls) {
      Value receiver = value;
      value = recovering(() -> new BuilderCall(this, frame, receiver, call).apply());
    }
    return value;
  }

  /** The value of a call that gives a subtree or a table; null for any other. */
  private @Nullable Value staticCall(MethodInvocationTree call, Frame frame) {
    Expressions expressions = new Expressions(frame.scope());
    Calls.Candidates candidates = expressions.calls().candidates(call);
    if (candidates.methods().stream().anyMatch(method -> isBuilderType(method.getReturnType()))) {
      List<Value> values = new ArrayList<>();
      call.getArguments().forEach(tree -> values.add(recovering(() -> argument(tree, frame))));
      List<Argument> arguments = types.ofArguments(call, values, frame);
      Application chosen =
          new Overloads(frame.scope()).choose(candidates, arguments, call).chosen();
      if (!isBuilderType(chosen.method().getReturnType())) {
        return null;
      }
      types.declare(call, chosen.inference().result());
      return subtrees.call(chosen, values, call, frame);
    }
    TypeElement owner = Members.ownerOf(candidates.methods().get(0));
    String name = owner.getQualifiedName() + "." + Calls.nameOf(call);
    if (owner.getKind() == ElementKind.ENUM
        && name.endsWith(".values")
        && call.getArguments().isEmpty()) {
      workspace.audit().expectMember(frame.scope(), call, owner.asType(), candidates.methods());
      List<Value> constants =
          Expressions.constantsOf(owner).stream()
              .<Value>map(constant -> new Value.Data(expressions.enumConstant(constant, call)))
              .toList();
      return new Value.Table(constants, owner.asType(), true);
    } else if (name.equals("java.util.List.of") || name.equals("java.util.Arrays.asList")) {
      workspace.audit().expectMember(frame.scope(), call, owner.asType(), candidates.methods());
      return list(call, frame);
    }
    return null;
  }

  /** A single array of objects is taken as the variable arguments themselves. */
  private Value list(MethodInvocationTree call, Frame frame) {
    List<Value> items = call.getArguments().stream().map(item -> argument(item, frame)).toList();
    List<Argument> arguments = types.ofArguments(call, items, frame);
    TypeMirror given = call.getTypeArguments().stream().findFirst().map(frame::type).orElse(null);
    Value list;
    if (items.size() != 1
        || !(arguments.get(0).type() instanceof ArrayType array)
        || array.getComponentType().getKind().isPrimitive()
        || (given != null && workspace.types().isSameType(given, array))) {
      list = Tables.inferred(workspace, items, arguments);
    } else if (items.get(0) instanceof Value.Table inner) {
      list = new Value.Table(inner.values(), inner.itemType(), false);
    } else {
      throw BuilderMessages.ARRAY_NOT_CONSTANT.reject(frame.origin(call.getArguments().get(0)));
    }
    return given == null ? list : withItemType(list, given, call, frame);
  }

  /** A value that is to be kept in a variable, a parameter or a table. */
  Value argument(ExpressionTree tree, Frame frame) {
    Value value = evaluate(tree, frame);
    return value instanceof Value.Data data
        ? new Value.Data(frame.keep(data.typed(), tree))
        : value;
  }

  Typed data(ExpressionTree tree, Frame frame, String what) {
    return frame.data(evaluate(tree, frame), tree, what);
  }

  boolean test(ExpressionTree tree, Frame frame) {
    if (data(tree, frame, "This test").constant() instanceof Boolean known) {
      return known;
    }
    throw testNotConstant(tree, frame);
  }

  private static Rejection testNotConstant(ExpressionTree tree, Frame frame) {
    return BuilderMessages.TEST_NOT_CONSTANT.reject(frame.origin(Expressions.unwrap(tree)));
  }
}
