package dev.espalier.processor.front.dsl;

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
import dev.espalier.processor.finding.Finding;
import dev.espalier.processor.finding.Limits;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.finding.Rejection;
import dev.espalier.processor.front.body.RunningProof;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Library;
import dev.espalier.processor.model.Node;
import dev.espalier.processor.model.Origin;
import dev.espalier.processor.resolve.Calls;
import dev.espalier.processor.resolve.Destination;
import dev.espalier.processor.resolve.Expressions;
import dev.espalier.processor.resolve.Members;
import dev.espalier.processor.resolve.Scope;
import dev.espalier.processor.resolve.TypeSyntax;
import dev.espalier.processor.resolve.Typed;
import dev.espalier.processor.resolve.Workspace;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Evaluates the expressions of tree methods. */
final class Evaluator {
  /** Far more than the largest tree needs; it stops a loop that builds nothing. */
  private static final int MAX_STEPS = 2_000_000;

  final Destination destination;
  final Workspace workspace;
  final LeafReader leaves;
  final Subtrees subtrees = new Subtrees(this);
  final XmlBridge bridge;
  private final Set<Finding> findings = new LinkedHashSet<>();
  private int steps;
  private int levels;

  Evaluator(Destination destination, RunningProof proof) {
    this.destination = destination;
    workspace = destination.workspace();
    leaves = new LeafReader(destination, proof, findings::addAll);
    bridge = new XmlBridge(this, proof);
  }

  void report(Finding finding) {
    findings.add(finding);
  }

  /** The finished node of a method that builds a tree. */
  Value tree(
      ExecutableElement method, Value.Builder builder, List<Value> arguments, Supplier<Origin> at) {
    Value value = subtrees.expand(method, arguments, at);
    return value instanceof Value.Broken
        ? value
        : new Value.Built(
            builder,
            node(
                value,
                resultOf(workspace.sources().treeOf(method).orElseThrow()),
                new Frame(Scope.of(workspace, method, destination).orElseThrow())));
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
    } catch (KnockOn reported) {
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

  /** Evaluates a child, one level further down. */
  Node child(ExpressionTree tree, Frame frame) {
    Limits.check(0, levels + 2, frame.origin(tree));
    levels++;
    try {
      return node(evaluate(tree, frame), tree, frame);
    } finally {
      levels--;
    }
  }

  Node node(Value value, Tree at, Frame frame) {
    if (value instanceof Value.Built built) {
      return built.node();
    } else if (value instanceof Draft draft) {
      return draft.finish();
    } else if (value instanceof Value.Broken) {
      throw new KnockOn();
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
      return local.get();
    } else if (tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree) {
      return new Value.Closure(tree, frame.snapshot());
    } else if (tree instanceof MethodInvocationTree call) {
      return chain(call, frame);
    } else if (tree instanceof NewArrayTree array && array.getInitializers() != null) {
      return array(array, frame);
    } else if (tree instanceof ConditionalExpressionTree choice
        && !isData(choice.getTrueExpression(), frame)) {
      return evaluate(
          test(choice.getCondition(), frame)
              ? choice.getTrueExpression()
              : choice.getFalseExpression(),
          frame);
    } else if (tree instanceof TypeCastTree cast && !isData(cast.getExpression(), frame)) {
      return evaluate(cast.getExpression(), frame);
    }
    return namedConstant(tree, frame)
        .orElseGet(() -> new Value.Data(new Expressions(frame.scope()).resolve(tree)));
  }

  /** Whether an expression is a plain value, and so may be chosen at run time. */
  private boolean isData(ExpressionTree tree, Frame frame) {
    return evaluate(tree, frame) instanceof Value.Data;
  }

  /** A static final leaf or time unit stands for its initializer. */
  private Optional<Value> namedConstant(ExpressionTree tree, Frame frame) {
    return new Expressions(frame.scope())
        .fieldOf(tree)
        .filter(
            field ->
                field.getKind() == ElementKind.FIELD
                    && (isBuilderType(field.asType())
                        || workspace.is(field.asType(), ClassName.get(TimeUnit.class))))
        .flatMap(
            field ->
                workspace
                    .sources()
                    .initializerOf(field)
                    .flatMap(
                        initializer ->
                            Scope.of(workspace, field, destination)
                                .map(scope -> evaluate(initializer, new Frame(scope)))));
  }

  boolean isBuilderType(TypeMirror type) {
    return type.getKind() == TypeKind.DECLARED
        && workspace
            .elements()
            .getPackageOf(workspace.types().asElement(type))
            .getQualifiedName()
            .contentEquals(Library.DSL);
  }

  private Value array(NewArrayTree tree, Frame frame) {
    Value array =
        new Value.Several(
            tree.getInitializers().stream().map(item -> evaluate(item, frame)).toList());
    return tree.getType() == null
        ? array
        : Subtrees.converted(
            array,
            workspace.types().getArrayType(new TypeSyntax(frame.scope()).resolve(tree.getType())),
            tree,
            frame);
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
      value =
          staticCall(first, frame)
              .orElseGet(() -> new Value.Data(new Expressions(frame.scope()).resolve(first)));
    }
    if (value instanceof Value.Data || (value instanceof Value.Several && !calls.isEmpty())) {
      return new Value.Data(new Expressions(frame.scope()).resolve(last));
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
    List<ExecutableElement> builders =
        candidates.methods().stream()
            .filter(method -> isBuilderType(method.getReturnType()))
            .toList();
    if (!builders.isEmpty()) {
      List<Value> arguments =
          call.getArguments().stream()
              .map(argument -> recovering(() -> argument(argument, frame)))
              .toList();
      return Optional.of(subtrees.call(builders, arguments, call, frame));
    }
    TypeElement owner = Members.ownerOf(candidates.methods().get(0));
    String name = owner.getQualifiedName() + "." + Calls.nameOf(call);
    if (owner.getKind() == ElementKind.ENUM
        && name.endsWith(".values")
        && call.getArguments().isEmpty()) {
      return Optional.of(
          new Value.Several(
              Expressions.constantsOf(owner).stream()
                  .<Value>map(constant -> new Value.Data(expressions.enumConstant(constant, call)))
                  .toList()));
    }
    return name.equals("java.util.List.of") || name.equals("java.util.Arrays.asList")
        ? Optional.of(list(call.getArguments(), frame))
        : Optional.empty();
  }

  /** A single array of objects is taken as the variable arguments themselves. */
  private Value list(List<? extends ExpressionTree> arguments, Frame frame) {
    List<Value> items = arguments.stream().map(item -> evaluate(item, frame)).toList();
    boolean spreads =
        items.size() == 1
            && items.get(0) instanceof Value.Several inner
            && inner.isArray()
            && inner.values().stream()
                .noneMatch(item -> item instanceof Value.Data data && data.typed().isPrimitive());
    return new Value.Several(spreads ? ((Value.Several) items.get(0)).values() : items, false);
  }

  /**
   * A value that is to be kept in a variable or parameter, and so copied to wherever that is used.
   */
  Value argument(ExpressionTree tree, Frame frame) {
    Value value = evaluate(tree, frame);
    if (value instanceof Value.Data data
        && !data.typed().fixed()
        && data.typed().expr().contains(part -> part.writes() || part instanceof Expr.Call)) {
      throw Problem.NOT_CONSTANT.reject(
          frame.origin(tree),
          "A value that a tree method keeps or passes on",
          "tree methods never run, so write this call inside the leaf's lambda, or keep its result in a static final constant.");
    }
    return value;
  }

  Typed data(ExpressionTree tree, Frame frame, String what) {
    Value value = evaluate(tree, frame);
    if (value instanceof Value.Data data) {
      return data.typed();
    }
    throw value instanceof Value.Broken
        ? new KnockOn()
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
    throw Problem.NOT_CONSTANT.reject(
        frame.origin(Expressions.unwrap(tree)),
        "A test that shapes the tree",
        "to choose at run time, use bt.when(..) or bt.forEachIndex(..).");
  }
}
