package dev.espalier.processor.internal.body;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreeScanner;
import dev.espalier.compiler.internal.finding.BodyMessages;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Scope;
import dev.espalier.processor.internal.resolve.TypeSyntax;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Finds why an expression may be RUNNING, and what its tests and stores tell of the locals. */
final class Values {
  private final Body body;
  private final Paths paths;
  private final RunningProof proof;
  private final Scope scope;

  Values(Body body, Paths paths, RunningProof proof) {
    this.body = body;
    this.paths = paths;
    this.proof = proof;
    scope = paths.locals.scope();
  }

  Set<RunningReason> of(ExpressionTree written) {
    ExpressionTree tree = Expressions.unwrap(written);
    Optional<String> local = paths.locals.localOf(tree);
    if (local.isPresent()) {
      return paths.facts.about(local.get());
    } else if (tree instanceof LiteralTree literal) {
      boolean isUnwanted =
          literal.getValue() instanceof Boolean passed
              && proof.unwanted.equals(passed ? "SUCCESS" : "FAILURE");
      return isUnwanted ? RunningReason.of(BodyMessages.MAY_RUN, scope, tree) : Set.of();
    } else if (tree instanceof TypeCastTree cast) {
      return of(cast.getExpression());
    } else if (tree instanceof SwitchExpressionTree choice) {
      return paths.switchValue(choice);
    } else if (tree instanceof AssignmentTree assignment) {
      effects(assignment.getVariable());
      Set<RunningReason> value = of(assignment.getExpression());
      paths.locals.localOf(assignment.getVariable()).ifPresent(name -> paths.assign(name, value));
      return value;
    } else if (tree instanceof ConditionalExpressionTree choice) {
      Set<RunningReason> value = new LinkedHashSet<>();
      branch(
          choice.getCondition(),
          () -> addIfReached(choice.getTrueExpression(), value),
          () -> addIfReached(choice.getFalseExpression(), value));
      return value;
    } else if (tree instanceof MemberReferenceTree reference && tree.equals(body.code())) {
      return new Callees(body, scope, proof).resultOf(reference);
    } else if (tree instanceof MethodInvocationTree call) {
      effects(call.getMethodSelect());
      return call(call, call.getArguments().stream().map(this::of).toList());
    }
    effects(tree);
    return field(tree);
  }

  private void addIfReached(ExpressionTree tree, Set<RunningReason> value) {
    if (paths.facts.reachable()) {
      value.addAll(of(tree));
    }
  }

  /** Follows the assignments inside code whose value does not matter. */
  void effects(Tree code) {
    new TreeScanner<Void, Void>() {
      @Override
      public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree instanceof AssignmentTree
            || tree instanceof ConditionalExpressionTree
            || tree instanceof SwitchExpressionTree) {
          of((ExpressionTree) tree);
        } else if (tree != null && isShortCircuit(tree)) {
          branch((ExpressionTree) tree, () -> {}, () -> {});
        } else if (!Syntax.isDeferred(tree)) {
          super.scan(tree, null);
        }
        return null;
      }
    }.scan(code, null);
  }

  private static boolean isShortCircuit(Tree tree) {
    return tree.getKind() == Tree.Kind.CONDITIONAL_AND
        || tree.getKind() == Tree.Kind.CONDITIONAL_OR;
  }

  /** Runs each branch with what the test tells it, and joins them. */
  void branch(ExpressionTree test, Runnable whenTrue, Runnable whenFalse) {
    Facts ifFalse = test(test);
    whenTrue.run();
    Facts afterTrue = paths.facts;
    paths.facts = ifFalse;
    whenFalse.run();
    paths.facts = paths.facts.or(afterTrue);
  }

  /** Leaves the facts for a true test in place, and returns those for a false one. */
  private Facts test(ExpressionTree written) {
    ExpressionTree tree = Expressions.unwrap(written);
    if (tree.getKind() == Tree.Kind.LOGICAL_COMPLEMENT) {
      return swap(test(((UnaryTree) tree).getExpression()));
    } else if (tree instanceof BinaryTree both && tree.getKind() == Tree.Kind.CONDITIONAL_AND) {
      return test(both.getLeftOperand()).or(test(both.getRightOperand()));
    } else if (tree instanceof BinaryTree either && tree.getKind() == Tree.Kind.CONDITIONAL_OR) {
      Facts leftTrue = swap(test(either.getLeftOperand()));
      Facts bothFalse = test(either.getRightOperand());
      paths.facts = paths.facts.or(leftTrue);
      return bothFalse;
    }
    effects(tree);
    if (tree instanceof BinaryTree compared
        && (tree.getKind() == Tree.Kind.EQUAL_TO || tree.getKind() == Tree.Kind.NOT_EQUAL_TO)) {
      Facts unequal = equal(compared.getLeftOperand(), compared.getRightOperand());
      return tree.getKind() == Tree.Kind.EQUAL_TO ? unequal : swap(unequal);
    } else if (tree instanceof MethodInvocationTree call
        && call.getMethodSelect() instanceof MemberSelectTree select
        && select.getIdentifier().contentEquals("equals")
        && call.getArguments().size() == 1) {
      return equal(select.getExpression(), call.getArguments().get(0));
    }
    Expressions expressions = new Expressions(scope);
    if (Syntax.attempt(() -> expressions.resolve(tree)).map(Typed::constant).orElse(null)
        instanceof Boolean known) {
      expressions.fieldsRead().forEach(this::relyOn);
      return known ? Facts.UNREACHABLE : swap(Facts.UNREACHABLE);
    }
    return paths.facts;
  }

  private Facts swap(Facts other) {
    Facts current = paths.facts;
    paths.facts = other;
    return current;
  }

  private Facts equal(ExpressionTree one, ExpressionTree other) {
    Optional<String> constant = statusConstant(other).or(() -> statusConstant(one));
    if (constant.isEmpty()) {
      return paths.facts;
    }
    Facts decided = ruleOutRunning(statusConstant(other).isPresent() ? one : other, paths.facts);
    return constant.get().equals(proof.unwanted) ? decided : swap(decided);
  }

  /** The facts, given that this local, or this assignment to one, is not RUNNING. */
  Facts ruleOutRunning(ExpressionTree value, Facts facts) {
    Optional<String> local = paths.locals.localOf(variableOf(value));
    return local.isPresent() ? facts.with(local.get(), Set.of()) : facts;
  }

  /**
   * A label that is a simple name is a constant of the selector's type if that is an enum, and
   * otherwise one that is in scope. If the enum is no Status, nothing is lost.
   */
  boolean isRunning(ExpressionTree label, ExpressionTree selector) {
    Expressions expressions = new Expressions(scope);
    if (label instanceof IdentifierTree name
        && (Syntax.attempt(() -> expressions.fieldOf(name)).filter(Optional::isEmpty).isPresent()
            || Syntax.attempt(() -> expressions.resolve(variableOf(selector)))
                .filter(value -> scope.workspace().is(value.type(), Library.STATUS))
                .filter(value -> !value.is(Typed.Trait.ESTIMATED))
                .isPresent())) {
      return name.getName().contentEquals(proof.unwanted);
    }
    return statusConstant(label).filter(proof.unwanted::equals).isPresent();
  }

  private static ExpressionTree variableOf(ExpressionTree value) {
    return Expressions.unwrap(value) instanceof AssignmentTree assignment
        ? assignment.getVariable()
        : value;
  }

  private void relyOn(Tree name, VariableElement field) {
    if (proof.audit != null) {
      proof.audit.expectMember(scope, name, field.asType(), List.of(field));
    }
  }

  private Optional<VariableElement> fieldOf(ExpressionTree written) {
    ExpressionTree tree = Expressions.unwrap(written);
    Expressions expressions = new Expressions(scope);
    boolean isSure =
        !(tree instanceof MemberSelectTree select)
            || Syntax.attempt(() -> expressions.qualifier(select.getExpression()))
                .filter(target -> !target.is(Typed.Trait.ESTIMATED) || proof.audit != null)
                .isPresent();
    Optional<VariableElement> field =
        Syntax.attempt(() -> expressions.fieldOf(tree))
            .flatMap(found -> found)
            .filter(found -> isSure);
    field
        .filter(found -> found.getModifiers().contains(Modifier.FINAL))
        .ifPresent(found -> relyOn(tree, found));
    return field;
  }

  /** Only a plain name will do, since any other code could assign to what it is compared with. */
  private Optional<String> statusConstant(ExpressionTree tree) {
    return TypeSyntax.firstName(Expressions.unwrap(tree))
        .flatMap(name -> fieldOf(tree))
        .filter(
            field ->
                field.getKind() == ElementKind.ENUM_CONSTANT
                    && scope.workspace().is(field.asType(), Library.STATUS))
        .map(field -> field.getSimpleName().toString());
  }

  /** For what is left, of which only a constant or a final field has a known value. */
  private Set<RunningReason> field(ExpressionTree tree) {
    Set<RunningReason> running = RunningReason.of(BodyMessages.MAY_RUN, scope, tree);
    Optional<String> constant = statusConstant(tree);
    if (constant.isPresent()) {
      return constant.get().equals(proof.unwanted) ? running : Set.of();
    }
    VariableElement field = fieldOf(tree).orElse(null);
    if (field == null) {
      return RunningReason.of(BodyMessages.ANY_VALUE, scope, tree);
    }
    Set<RunningReason> reasons =
        Body.of(scope.workspace(), field)
            .map(proof::resultOf)
            .orElse(RunningReason.of(BodyMessages.ANY_FIELD, scope, tree, field.getSimpleName()));
    // The constant is fine where it stands; the fault is to return it.
    return reasons.stream().map(RunningReason::message).anyMatch(BodyMessages.MAY_RUN::equals)
        ? running
        : reasons;
  }

  private Set<RunningReason> call(MethodInvocationTree call, List<Set<RunningReason>> arguments) {
    Set<RunningReason> result = new LinkedHashSet<>();
    for (RunningReason reason : new Callees(body, scope, proof).resultOf(call)) {
      int parameter = reason.parameter();
      boolean isPassed = parameter >= 0 && parameter < arguments.size();
      result.addAll(isPassed ? arguments.get(parameter) : Set.of(reason));
    }
    return result;
  }

  /** Whether all its labels are constants, of which none can be RUNNING. */
  boolean namesOnlyOthers(CaseTree option) {
    return Constructs.labelsOf(option).size() == option.getExpressions().size()
        && option.getExpressions().stream()
            .noneMatch(label -> label.toString().contains(proof.unwanted));
  }
}
