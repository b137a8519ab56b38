package dev.espalier.processor.internal.dsl;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.InnerCalls;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.body.RunningProof;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Contracts;
import dev.espalier.processor.internal.resolve.Destination;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Invoked;
import dev.espalier.processor.internal.resolve.LeafBinder;
import dev.espalier.processor.internal.resolve.Scope;
import dev.espalier.processor.internal.resolve.Signatures;
import dev.espalier.processor.internal.resolve.TypeSyntax;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads lambdas and method references as leaves. */
final class LeafReader {
  private final Destination destination;
  private final Workspace workspace;
  private final RunningProof proof;
  private final Consumer<List<Finding>> report;
  private final LeafBinder binder;
  private final Signatures signatures;
  private final Map<Expr, InnerCalls.Call> innerCalls = new LinkedHashMap<>();

  LeafReader(Destination destination, RunningProof proof, Consumer<List<Finding>> report) {
    this.destination = destination;
    this.proof = proof;
    this.report = report;
    workspace = destination.workspace();
    binder = new LeafBinder(destination);
    signatures = new Signatures(workspace);
  }

  Leaf condition(Lambda lambda) {
    refuseActions(
        lambda.invoked(),
        lambda,
        "as a condition",
        "add it with .action(..), or test with a @Condition.");
    Invoked call = lambda.call();
    if (call != null && binder.role(call).isPresent()) {
      Leaf leaf = bind(Annotations.CONDITION, call, lambda);
      if (leaf.result() == Leaf.Result.STATUS) {
        report.accept(proof.check(call.method(), lambda::origin));
      }
      return leaf;
    }
    TypeMirror type = lambda.value().actualType();
    if (workspace.unboxed(type) != TypeKind.BOOLEAN) {
      throw Problem.BAD_LEAF.reject(
          lambda.origin(),
          "A condition needs a boolean, but \"" + lambda.name() + "\" gives " + type + ".",
          call != null && workspace.is(type, Library.STATUS)
              ? "annotate it with @Condition, which has its body checked."
              : "compare it with something.");
    }
    return inline(lambda, Leaf.Result.BOOLEAN);
  }

  Leaf action(Lambda lambda) {
    Invoked call = lambda.call();
    refuseInnerActions(lambda);
    if (call == null) {
      if (!lambda.value().expr().writes()) {
        throw Problem.BAD_LEAF.reject(
            lambda.origin(),
            "This expression does nothing.",
            "call a method or assign to a field; add a test with .condition(..).");
      }
      return inline(lambda, Leaf.Result.NOTHING);
    }
    Annotations role = binder.role(call).orElse(null);
    TypeMirror type = call.result().type();
    if (role == Annotations.ACTION) {
      return bind(role, call, lambda);
    } else if (role == Annotations.CONDITION) {
      throw Problem.CONDITION_AS_ACTION.reject(lambda.origin(), call.name());
    } else if (role == Annotations.CONTROL) {
      throw Problem.BAD_LEAF.reject(
          lambda.origin(),
          '"' + call.name() + "\" is a @Control, which needs children.",
          "use bt.decorator(..) or bt.control(..).");
    } else if (type.getKind() != TypeKind.VOID) {
      throw Problem.BAD_LEAF.reject(
          lambda.origin(),
          '"'
              + call.name()
              + "\" returns "
              + type.toString().replaceAll("\\b[a-z]\\w*\\.", "")
              + ", but is not an @Action, so its result would be lost.",
          isBehavior(call.receiver())
              ? "add another tree with .behavior(..), which also halts it."
              : "annotate it with @Action, or call it from a method that is.");
    }
    return proof
        .actions()
        .withParts(binder, inline(lambda, Leaf.Result.NOTHING), call, lambda::origin);
  }

  private Leaf bind(Annotations role, Invoked call, Lambda lambda) {
    noteCalls(lambda.invoked().subList(0, lambda.invoked().size() - 1), lambda);
    return proof.actions().bind(binder, role, call, throwsChecked(lambda), lambda::origin);
  }

  private Leaf inline(Lambda lambda, Leaf.Result result) {
    noteCalls(lambda.invoked(), lambda);
    return Leaf.inline(lambda.name(), lambda.value().expr(), result, throwsChecked(lambda));
  }

  private void noteCalls(List<Invoked> calls, Lambda lambda) {
    lambda
        .built()
        .forEach(
            (code, tree) ->
                innerCalls.put(
                    code.withoutCasts(),
                    new InnerCalls.Call(tree.toString(), false, Contract.NO_BUDGET)));
    for (Invoked call : calls) {
      if (call.result().type().getKind() != TypeKind.VOID) {
        // One that gives nothing is an inline action.
        proof.actions().checkCall(call, lambda::origin);
      }
      Annotations role = binder.role(call).orElse(null);
      if (role != null || !proof.actions().isTrivial(call)) {
        long micros =
            role == null
                ? Contract.NO_BUDGET
                : new Contracts(destination).budgetOf(role, call, lambda::origin);
        innerCalls.put(
            call.result().expr().withoutCasts(),
            new InnerCalls.Call(call.name(), role != null, micros));
      }
    }
  }

  /** Those of all that has been read. */
  InnerCalls innerCalls() {
    return new InnerCalls(innerCalls);
  }

  Leaf cleanUp(Lambda lambda) {
    Leaf leaf = action(lambda);
    if (!leaf.result().isInstant()) {
      throw Problem.BAD_LEAF.reject(
          lambda.origin(),
          "onEnd needs an instant action, but \"" + leaf.name() + "\" takes time.",
          "use one that returns void or boolean; for a long clean-up, see tryCatch().");
    }
    return leaf;
  }

  Leaf behavior(Lambda lambda) {
    Typed tree = value(lambda);
    if (!isBehavior(tree)) {
      throw Problem.BAD_LEAF.reject(
          lambda.origin(),
          '"' + lambda.name() + "\" is a " + tree.type() + ", not a Behavior.",
          "name a compiled tree that the robot holds.");
    }
    Element holder =
        lambda.call() != null
            ? lambda.call().method()
            : lambda.code() instanceof MemberSelectTree field
                ? new Expressions(lambda.frame().scope()).fieldOf(field).orElse(null)
                : null;
    return binder.behavior(lambda.name().replaceAll(".*\\.", ""), tree, holder);
  }

  /** A value that a node reads from the robot. */
  Typed value(Lambda lambda) {
    refuseActions(
        lambda.invoked(),
        lambda,
        "inside an expression",
        "give it a leaf of its own, so that the tree can halt it.");
    noteCalls(lambda.invoked(), lambda);
    return lambda.value().seenAs(lambda.value().actualType());
  }

  /**
   * A node of the user's own. The lambda's further parameters stand for its children and its state.
   */
  Detail.Control control(Value.Closure closure, Typed robot, boolean oneChild) {
    List<TypeMirror> types = controlParameters(closure);
    ClassName handles = oneChild ? Library.CHILD : Library.CHILDREN;
    Origin origin = closure.frame().origin(closure.tree());
    if (types.isEmpty() || types.size() > 2 || !workspace.is(types.get(0), handles)) {
      throw Problem.BAD_LEAF.reject(
          origin,
          (oneChild ? "decorator" : "control")
              + "(..) passes the robot, a "
              + handles.simpleName()
              + " and perhaps a state.",
          "refer to a @Control method that takes those, or write their types: (Robot r, "
              + handles.simpleName()
              + " c) -> r.method(c, ..).");
    }
    List<Binding> bindings =
        types.stream().map(type -> new Binding("control", destination.name(type))).toList();
    List<Typed> arguments = new ArrayList<>(List.of(robot));
    IntStream.range(0, types.size())
        .forEach(i -> arguments.add(Typed.of(Expr.ref(bindings.get(i)), types.get(i), true)));
    Lambda lambda = Lambda.apply(closure, arguments);
    Invoked call = lambda.call();
    if (call == null || binder.role(call).orElse(null) != Annotations.CONTROL) {
      throw Problem.BAD_LEAF.reject(
          lambda.origin(),
          '"' + lambda.name() + "\" is not a @Control method.",
          "annotate it with @Control.");
    }
    refuseInnerActions(lambda);
    if (types.size() == 2) {
      binder.requireConstructible(types.get(1), origin);
    }
    return new Detail.Control(
        bind(Annotations.CONTROL, call, lambda),
        bindings.get(0),
        oneChild,
        types.size() == 2 ? bindings.get(1) : null);
  }

  private List<TypeMirror> controlParameters(Value.Closure closure) {
    Scope scope = closure.frame().scope();
    if (closure.tree() instanceof LambdaExpressionTree lambda) {
      return lambda.getParameters().stream()
          .skip(1)
          .filter(parameter -> parameter.getType() != null)
          .map(parameter -> new TypeSyntax(scope).resolve(parameter.getType()))
          .toList();
    }
    MemberReferenceTree reference = (MemberReferenceTree) closure.tree();
    Expressions expressions = new Expressions(scope);
    Typed qualifier = expressions.qualifier(reference.getQualifierExpression());
    ExecutableElement method =
        expressions
            .calls()
            .candidates(qualifier, reference.getName().toString(), reference)
            .methods()
            .get(0);
    boolean takesRobot =
        method.getModifiers().contains(Modifier.STATIC)
            || !(qualifier.expr() instanceof Expr.TypeRef);
    return method.getParameters().stream().skip(takesRobot ? 1 : 0).map(Element::asType).toList();
  }

  private boolean isBehavior(Typed value) {
    return workspace.as(value.type(), Library.BEHAVIOR).isPresent();
  }

  private void refuseInnerActions(Lambda lambda) {
    List<Invoked> all = lambda.invoked();
    refuseActions(
        lambda.call() == null ? all : all.subList(0, all.size() - 1),
        lambda,
        "inside an expression",
        "give it a leaf of its own, so that the tree can halt it.");
  }

  private void refuseActions(List<Invoked> calls, Lambda lambda, String how, String fix) {
    for (Invoked call : calls) {
      if (binder.role(call).filter(role -> role != Annotations.CONDITION).isPresent()) {
        throw Problem.ACTION_AS_CONDITION.reject(
            lambda.frame().origin(Objects.requireNonNull(call.at())), call.name(), how, fix);
      }
    }
  }

  private boolean throwsChecked(Lambda lambda) {
    return lambda.invoked().stream().anyMatch(call -> signatures.throwsChecked(call.method()));
  }
}
