package dev.espalier.processor.internal.dsl;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Limits;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.processor.internal.body.RunningProof;
import dev.espalier.processor.internal.resolve.Application;
import dev.espalier.processor.internal.resolve.Argument;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Destination;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Overloads;
import dev.espalier.processor.internal.resolve.Scope;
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
  private final Set<Finding> findings = new LinkedHashSet<>();

  private int steps;
  private int levels;

  Evaluator(Destination destination, RunningProof proof) {
    this.destination = destination;
    workspace = destination.workspace();
    types = new StaticTypes(workspace);
    leaves = new LeafReader(destination, proof, findings::addAll);
    bridge = new XmlBridge(this, proof);
  }

  void report(Finding finding) {
    findings.add(finding);
  }

  /** The finished node of a method that builds a tree. */
  Value tree(
      ExecutableElement method, Value.Builder builder, List<Value> arguments, Supplier<Origin> at) {
    Value value = subtrees.expand(method, arguments, null, at);
    return value instanceof Value.Broken
        ? value
        : new Value.Built(
            builder,
            node(
                value,
                resultOf(workspace.sources().treeOf(method).orElseThrow()),
                new Frame(Scope.of(workspace, method, destination).orElseThrow(), null)));
  }

  /** Where to point at a wrong result. */
  private static Tree resultOf(MethodTree method) {
    List<? extends StatementTree> body = method.getBody().getStatements();
    return body.get(body.size() - 1) instanceof ReturnTree exit && exit.getExpression() != null
        ? exit.getExpression()
        : method;
  }

  List<Finding> findings() {
    return List.copyOf(findings);
  }

  /**
   * Reports a mistake and carries on, so that independent ones show up together. Past a limit,
   * nothing carries on.
   */
  Value recovering(Supplier<Value> evaluation) {
    try {
      return evaluation.get();
    } catch (Rejection rejection) {
      if (rejection.finding().problem() == Problem.TREE_TOO_LARGE) {
        throw rejection;
      }
      findings.add(rejection.finding());
    } catch (AlreadyReported reported) {
      return new Value.Broken();
    }
    return new Value.Broken();
  }

  void step(Frame frame, Tree at) {
    if (++steps > MAX_STEPS) {
      throw Problem.TREE_TOO_LARGE.reject(
          frame.origin(at),
          "Building this tree takes more than 2,000,000 steps; does this loop end?");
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

  TreeNode node(Value value, Tree at, Frame frame) {
    if (value instanceof Value.Built built) {
      return built.node();
    } else if (value instanceof Draft draft) {
      return draft.finish();
    } else if (value instanceof Value.Broken) {
      throw new AlreadyReported();
    }
    String fix =
        value instanceof Value.Decorators
            ? "give the decorator its child, with .action(..) or .child(..)."
            : value instanceof Value.Test
                ? "add .then(..)."
                : value instanceof Value.Closure
                    ? "add a leaf with .condition(..) or .action(..)."
                    : "build one here, such as bt.sequence().action(..), or call a static method that takes the builder.";
    throw Problem.UNSUPPORTED_SYNTAX.reject(frame.origin(at), "This is not a node.", fix);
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
          : new Assignments(frame)
              .convert(operand, new TypeSyntax(frame.scope()).resolve(cast.getType()), cast);
    }
    return namedConstant(tree, frame).orElseGet(() -> resolve(tree, frame));
  }

  private Value resolve(ExpressionTree tree, Frame frame) {
    return new Value.Data(frame.read(tree, steps));
  }

  /** A plain value may be chosen at run time, and takes its type from both branches. */
  private Value choose(ConditionalExpressionTree choice, Frame frame) {
    Object test = data(choice.getCondition(), frame, "This test").constant();
    Value chosen =
        evaluate(
            Objects.equals(test, false) ? choice.getFalseExpression() : choice.getTrueExpression(),
            frame);
    if (chosen instanceof Value.Data) {
      return resolve(choice, frame);
    } else if (test == null) {
      throw shapedAtRunTime(choice.getCondition(), frame);
    }
    return chosen;
  }

  /** A static final leaf or time unit stands for its initializer. */
  private Optional<Value> namedConstant(ExpressionTree tree, Frame frame) {
    Optional<VariableElement> field =
        TypeSyntax.firstName(tree)
            .flatMap(name -> new Expressions(frame.scope()).fieldOf(tree))
            .filter(
                found ->
                    found.getKind() == ElementKind.FIELD
                        && (isBuilderType(found.asType())
                            || workspace.is(found.asType(), ClassName.get(TimeUnit.class))));
    Optional<ExpressionTree> initializer = field.flatMap(workspace.sources()::initializerOf);
    if (initializer.isEmpty()) {
      return Optional.empty();
    }
    TypeMirror type = field.get().asType();
    workspace.audit().expectMember(frame.scope(), tree, type, List.of(field.get()));
    types.declare(tree, type);
    Frame home = new Frame(Scope.of(workspace, field.get(), destination).orElseThrow(), null);
    return Optional.of(
            new Assignments(home)
                .convert(evaluate(initializer.get(), home), type, initializer.get()))
        .filter(value -> !(value instanceof Value.Data data) || data.typed().constant() != null);
  }

  private boolean isBuilderType(TypeMirror type) {
    return Assignments.isBuilderType(workspace, type);
  }

  /** Without a type of its own, the array gets that of its variable. */
  private Value array(NewArrayTree tree, Frame frame) {
    Value array =
        new Value.Several(
            tree.getInitializers().stream().map(item -> argument(item, frame)).toList(),
            workspace.type("java.lang.Object"),
            true);
    return tree.getType() == null
        ? array
        : new Assignments(frame)
            .convert(
                array,
                workspace
                    .types()
                    .getArrayType(new TypeSyntax(frame.scope()).resolve(tree.getType())),
                tree);
  }

  /** Walks a chain of calls in a loop, because it can be thousands of calls long. */
  private Value chain(MethodInvocationTree last, Frame frame) {
    Deque<MethodInvocationTree> calls = new ArrayDeque<>();
    ExpressionTree start = last;
    while (start instanceof MethodInvocationTree call) {
      calls.push(call);
      start =
          call.getMethodSelect() instanceof MemberSelectTree select ? select.getExpression() : null;
    }
    Value value;
    if (start != null
        && (start instanceof ParenthesizedTree
            || start instanceof ArrayAccessTree
            || frame.local(start).isPresent())) {
      value = evaluate(start, frame);
    } else {
      MethodInvocationTree first = calls.pop();
      value = staticCall(first, frame).orElse(null);
    }
    if (value == null
        || value instanceof Value.Data
        || (value instanceof Value.Several && !calls.isEmpty())) {
      return resolve(last, frame);
    }
    for (MethodInvocationTree call : calls) {
      Value receiver = value;
      value =
          receiver instanceof Value.Broken
              ? receiver
              : recovering(() -> new BuilderCall(this, frame, call).applyTo(receiver));
    }
    return value;
  }

  private Optional<Value> staticCall(MethodInvocationTree call, Frame frame) {
    Expressions expressions = new Expressions(frame.scope());
    Calls.Candidates candidates = expressions.calls().candidates(call);
    if (candidates.methods().stream().anyMatch(method -> isBuilderType(method.getReturnType()))) {
      List<Value> values = new ArrayList<>();
      call.getArguments().forEach(tree -> values.add(recovering(() -> argument(tree, frame))));
      Application chosen =
          new Overloads(frame.scope())
              .choose(candidates, types.ofArguments(call, values, frame), call)
              .chosen();
      if (!isBuilderType(chosen.method().getReturnType())) {
        return Optional.empty();
      }
      types.declare(call, chosen.inference().result());
      return Optional.of(subtrees.call(chosen, values, call, frame));
    }
    TypeElement owner = Members.ownerOf(candidates.methods().get(0));
    String name = owner.getQualifiedName() + "." + Calls.nameOf(call);
    if (owner.getKind() == ElementKind.ENUM
        && name.endsWith(".values")
        && call.getArguments().isEmpty()) {
      workspace.audit().expectMember(frame.scope(), call, owner.asType(), candidates.methods());
      return Optional.of(
          new Value.Several(
              Expressions.constantsOf(owner).stream()
                  .<Value>map(constant -> new Value.Data(expressions.enumConstant(constant, call)))
                  .toList(),
              owner.asType(),
              true));
    } else if (name.equals("java.util.List.of") || name.equals("java.util.Arrays.asList")) {
      workspace.audit().expectMember(frame.scope(), call, owner.asType(), candidates.methods());
      return Optional.of(list(call, frame));
    }
    return Optional.empty();
  }

  /** A single array of objects is taken as the variable arguments themselves. */
  private Value list(MethodInvocationTree call, Frame frame) {
    List<Value> items = call.getArguments().stream().map(item -> argument(item, frame)).toList();
    List<Argument> arguments = types.ofArguments(call, items, frame);
    TypeMirror given =
        call.getTypeArguments().isEmpty()
            ? null
            : new TypeSyntax(frame.scope()).resolve(call.getTypeArguments().get(0));
    Value list;
    if (items.size() != 1
        || !(arguments.get(0).type() instanceof ArrayType array)
        || array.getComponentType().getKind().isPrimitive()
        || (given != null && workspace.types().isSameType(given, array))) {
      list = Tables.inferred(workspace, items, arguments);
    } else if (items.get(0) instanceof Value.Several inner) {
      list = new Value.Several(inner.values(), inner.itemType(), false);
    } else {
      throw Problem.NOT_CONSTANT.reject(
          frame.origin(call.getArguments().get(0)),
          "The items of this array",
          "write them here; for items known at run time, use bt.forEachIndex(..).");
    }
    return given == null
        ? list
        : new Assignments(frame).convert(list, workspace.types().getArrayType(given), call);
  }

  /** A value that is to be kept in a variable, a parameter or a table. */
  Value argument(ExpressionTree tree, Frame frame) {
    Value value = evaluate(tree, frame);
    return value instanceof Value.Data data
        ? new Value.Data(frame.keep(data.typed(), tree))
        : value;
  }

  Typed data(ExpressionTree tree, Frame frame, String what) {
    return data(evaluate(tree, frame), tree, frame, what);
  }

  Typed data(Value value, ExpressionTree tree, Frame frame, String what) {
    if (value instanceof Value.Data data) {
      return data.typed();
    }
    throw value instanceof Value.Broken
        ? new AlreadyReported()
        : Problem.UNSUPPORTED_SYNTAX.reject(
            frame.origin(tree), what + " is not a plain value.", "write a constant.");
  }

  Object constant(ExpressionTree tree, Frame frame, String what) {
    Object value = data(tree, frame, what).constant();
    if (value == null) {
      throw Problem.NOT_CONSTANT.reject(
          frame.origin(tree),
          what,
          "use a literal, a static final constant or a parameter of the subtree.");
    }
    return value;
  }

  boolean test(ExpressionTree tree, Frame frame) {
    if (data(tree, frame, "This test").constant() instanceof Boolean known) {
      return known;
    }
    throw shapedAtRunTime(tree, frame);
  }

  private static Rejection shapedAtRunTime(ExpressionTree tree, Frame frame) {
    return Problem.NOT_CONSTANT.reject(
        frame.origin(Expressions.unwrap(tree)),
        "A test that shapes the tree",
        "to choose at run time, use bt.when(..) or bt.forEachIndex(..).");
  }
}
