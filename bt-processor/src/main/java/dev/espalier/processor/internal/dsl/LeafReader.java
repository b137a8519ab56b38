package dev.espalier.processor.internal.dsl;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import dev.espalier.compiler.internal.finding.BuilderMessages;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.InnerCalls;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.processor.internal.body.RunningProof;
import dev.espalier.processor.internal.body.Syntax;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Contracts;
import dev.espalier.processor.internal.resolve.Destination;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Invoked;
import dev.espalier.processor.internal.resolve.LeafBinder;
import dev.espalier.processor.internal.resolve.Signatures;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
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
  private final Map<Expr, InnerCalls.Call> innerCalls = new LinkedHashMap<>();

  LeafReader(Destination destination, RunningProof proof, Consumer<List<Finding>> report) {
    this.destination = destination;
    this.proof = proof;
    this.report = report;
    workspace = destination.workspace();
    binder = new LeafBinder(destination);
  }

  Leaf condition(Lambda lambda) {
    refuseActions(lambda.invoked(), lambda, BuilderMessages.ACTION_AS_CONDITION);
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
      boolean givesStatus = call != null && workspace.is(type, Library.STATUS);
      Message message =
          givesStatus ? BuilderMessages.STATUS_AS_CONDITION : BuilderMessages.NOT_BOOLEAN;
      throw message.reject(lambda.origin(), lambda.name(), type);
    }
    return inline(lambda, Leaf.Result.BOOLEAN);
  }

  Leaf action(Lambda lambda) {
    Invoked call = lambda.call();
    refuseActions(lambda.innerCalls(), lambda, BuilderMessages.ACTION_IN_EXPRESSION);
    if (call == null) {
      if (!lambda.value().expr().writes()) {
        throw BuilderMessages.DOES_NOTHING.reject(lambda.origin());
      }
      return inline(lambda, Leaf.Result.NOTHING);
    }
    Annotations role = binder.role(call).orElse(null);
    TypeMirror type = call.result().type();
    if (role == Annotations.ACTION) {
      return bind(role, call, lambda);
    } else if (role == Annotations.CONDITION) {
      throw BuilderMessages.CONDITION_AS_ACTION.reject(lambda.origin(), call.name());
    } else if (role == Annotations.CONTROL) {
      throw BuilderMessages.CONTROL_AS_ACTION.reject(lambda.origin(), call.name());
    } else if (type.getKind() != TypeKind.VOID) {
      Message message =
          isBehavior(call.receiver())
              ? BuilderMessages.BEHAVIOR_AS_ACTION
              : BuilderMessages.RESULT_LOST;
      String simpleName = type.toString().replaceAll("\\b[a-z]\\w*\\.", "");
      throw message.reject(lambda.origin(), call.name(), simpleName);
    }
    Leaf leaf = inline(lambda, Leaf.Result.NOTHING);
    return proof.actions().withParts(binder, leaf, call, lambda::origin);
  }

  private Leaf bind(Annotations role, Invoked call, Lambda lambda) {
    noteCalls(lambda.innerCalls(), lambda);
    return proof.actions().bind(binder, role, call, throwsChecked(lambda), lambda::origin);
  }

  private Leaf inline(Lambda lambda, Leaf.Result result) {
    noteCalls(lambda.invoked(), lambda);
    return Leaf.inline(lambda.name(), lambda.value().expr(), result, throwsChecked(lambda));
  }

  private void noteCalls(List<Invoked> calls, Lambda lambda) {
    lambda.built().forEach((code, tree) -> note(code, tree.toString(), false, Contract.NO_BUDGET));
    for (Invoked call : calls) {
      if (call.result().type().getKind() != TypeKind.VOID) {
        // One that gives nothing is an inline action.
        proof.actions().checkCall(call, lambda::origin);
      }
      Annotations role = binder.role(call).orElse(null);
      if (role != null) {
        long micros = new Contracts(destination).budgetOf(role, call, lambda::origin);
        note(call.result().expr(), call.name(), true, micros);
      } else if (!proof.actions().isTrivial(call)) {
        note(call.result().expr(), call.name(), false, Contract.NO_BUDGET);
      }
    }
  }

  private void note(Expr code, String name, boolean isLeaf, long micros) {
    innerCalls.put(code.withoutCasts(), new InnerCalls.Call(name, isLeaf, micros));
  }

  /** The calls inside all lambdas that have been read. */
  InnerCalls innerCalls() {
    return new InnerCalls(innerCalls);
  }

  Leaf cleanUp(Lambda lambda) {
    Leaf leaf = action(lambda);
    if (!leaf.result().isInstant()) {
      throw BuilderMessages.LONG_CLEAN_UP.reject(lambda.origin(), leaf.name());
    }
    return leaf;
  }

  Leaf behavior(Lambda lambda) {
    Typed tree = value(lambda);
    if (!isBehavior(tree)) {
      throw BuilderMessages.NOT_A_BEHAVIOR.reject(lambda.origin(), lambda.name(), tree.type());
    }
    Element holder = lambda.call() == null ? null : lambda.call().method();
    if (lambda.code() instanceof MemberSelectTree field) {
      holder = new Expressions(lambda.frame().scope()).fieldOf(field).orElse(null);
    }
    return binder.behavior(lambda.name().replaceAll(".*\\.", ""), tree, holder);
  }

  /** A value that a node reads from the robot. */
  Typed value(Lambda lambda) {
    refuseActions(lambda.invoked(), lambda, BuilderMessages.ACTION_IN_EXPRESSION);
    noteCalls(lambda.invoked(), lambda);
    return lambda.value().seenAs(lambda.value().actualType());
  }

  /** A node of the user's own. The lambda's further parameters stand for its children and state. */
  Detail.Control control(Value.Closure closure, Typed robot, boolean oneChild) {
    List<TypeMirror> types = controlParameters(closure);
    ClassName handles = oneChild ? Library.CHILD : Library.CHILDREN;
    if (types.isEmpty() || types.size() > 2 || !workspace.is(types.get(0), handles)) {
      throw BuilderMessages.CONTROL_PARAMETERS.reject(
          closure.origin(), oneChild ? "decorator" : "control", handles.simpleName());
    }
    List<Binding> bindings =
        types.stream().map(type -> new Binding("control", destination.name(type))).toList();
    List<Typed> arguments = new ArrayList<>(List.of(robot));
    for (int i = 0; i < types.size(); i++) {
      arguments.add(Typed.of(Expr.ref(bindings.get(i)), types.get(i), true));
    }
    Lambda lambda = Lambda.apply(closure, arguments);
    Invoked call = lambda.call();
    if (call == null || binder.role(call).orElse(null) != Annotations.CONTROL) {
      throw BuilderMessages.NOT_A_CONTROL.reject(lambda.origin(), lambda.name());
    }
    refuseActions(lambda.innerCalls(), lambda, BuilderMessages.ACTION_IN_EXPRESSION);
    if (types.size() == 2) {
      binder.requireConstructible(types.get(1), closure.origin());
    }
    Binding state = types.size() == 2 ? bindings.get(1) : null;
    return new Detail.Control(
        bind(Annotations.CONTROL, call, lambda), bindings.get(0), oneChild, state);
  }

  private List<TypeMirror> controlParameters(Value.Closure closure) {
    if (closure.tree() instanceof LambdaExpressionTree lambda) {
      return lambda.getParameters().stream()
          .skip(1)
          .filter(parameter -> parameter.getType() != null)
          .map(parameter -> closure.frame().type(parameter.getType()))
          .toList();
    }
    Expressions expressions = new Expressions(closure.frame().scope());
    Calls.Candidates candidates =
        Syntax.candidates(expressions, (MemberReferenceTree) closure.tree());
    ExecutableElement method = candidates.methods().get(0);
    boolean takesRobot =
        method.getModifiers().contains(Modifier.STATIC)
            || !(candidates.receiver().expr() instanceof Expr.TypeRef);
    return method.getParameters().stream().skip(takesRobot ? 1 : 0).map(Element::asType).toList();
  }

  private boolean isBehavior(Typed value) {
    return workspace.as(value.type(), Library.BEHAVIOR).isPresent();
  }

  private void refuseActions(List<Invoked> calls, Lambda lambda, Message message) {
    for (Invoked call : calls) {
      if (binder.role(call).filter(role -> role != Annotations.CONDITION).isPresent()) {
        throw message.reject(lambda.frame().origin(Objects.requireNonNull(call.at())), call.name());
      }
    }
  }

  private boolean throwsChecked(Lambda lambda) {
    return lambda.invoked().stream()
        .map(Invoked::method)
        .anyMatch(new Signatures(workspace)::throwsChecked);
  }
}
