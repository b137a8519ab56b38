package dev.espalier.processor.internal.body;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.tree.YieldTree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows the control flow of a body, to find why its result may be RUNNING. {@link Values} does
 * the expressions.
 */
final class Paths {
  private static final String BREAK = "break ";
  private static final String CONTINUE = "continue ";
  private static final String YIELD = "yield";
  private static final String RETURN = "return";

  /** A jump that has not landed yet, with the value that it carries. */
  private record Leap(Facts facts, Set<RunningReason> value) {
    Leap or(Leap other) {
      return new Leap(facts.or(other.facts), RunningReason.union(value, other.value));
    }
  }

  final LocalTypes locals;
  Facts facts = Facts.START;
  private final Values values;
  private final String unwanted;
  private Map<String, Leap> leaps = new HashMap<>();

  /** All that has held since the innermost try began, since a throw can come at any point. */
  private Facts trail = Facts.UNREACHABLE;

  private Paths(Body body, RunningProof proof) {
    locals = new LocalTypes(body);
    unwanted = proof.unwanted();
    values = new Values(body, this, proof);
  }

  static Set<RunningReason> resultOf(Body body, RunningProof proof) {
    Optional<Tree> unknown = Constructs.unknownIn(Objects.requireNonNull(body.code()));
    if (unknown.isPresent()) {
      return RunningReason.unknown(
          body.scope(),
          unknown.get(),
          "the proof does not know this kind of syntax",
          "return boolean.");
    }
    Paths paths = new Paths(body, proof);
    List<? extends VariableTree> parameters = body.parameters();
    for (int i = 0; i < parameters.size(); i++) {
      VariableTree parameter = parameters.get(i);
      paths.declare(
          parameter,
          Set.of(
              new RunningReason(
                  body.scope(),
                  parameter,
                  i,
                  "the parameter \"" + parameter.getName() + "\" can hold anything",
                  RunningReason.COMPARE)));
    }
    if (body.code() instanceof ExpressionTree expression) {
      return paths.values.of(expression);
    }
    paths.run(body.code(), "");
    return paths.land(RETURN);
  }

  void assign(String local, Set<RunningReason> reasons) {
    facts = facts.with(local, reasons);
    trail = trail.or(facts);
  }

  private void declare(VariableTree variable, Set<RunningReason> reasons) {
    locals.declare(variable);
    assign(variable.getName().toString(), reasons);
  }

  private void run(@Nullable Tree tree, String label) {
    if (tree instanceof BlockTree block) {
      locals.inBlock(() -> block.getStatements().forEach(statement -> run(statement, "")));
    } else if (tree instanceof VariableTree variable) {
      // Its scope begins before its initializer.
      declare(variable, Set.of());
      if (variable.getInitializer() != null) {
        assign(variable.getName().toString(), values.of(variable.getInitializer()));
      }
    } else if (tree instanceof ReturnTree exit) {
      leap(RETURN, exit.getExpression() == null ? Set.of() : values.of(exit.getExpression()));
    } else if (tree instanceof YieldTree exit) {
      leap(YIELD, values.of(exit.getValue()));
    } else if (tree instanceof BreakTree exit) {
      leap(BREAK + Objects.toString(exit.getLabel(), ""), Set.of());
    } else if (tree instanceof ContinueTree exit) {
      leap(CONTINUE + Objects.toString(exit.getLabel(), ""), Set.of());
    } else if (tree instanceof ThrowTree exit) {
      values.effects(exit.getExpression());
      facts = Facts.UNREACHABLE;
    } else if (tree instanceof IfTree branch) {
      values.branch(
          branch.getCondition(),
          () -> run(branch.getThenStatement(), ""),
          () -> run(branch.getElseStatement(), ""));
    } else if (tree instanceof LabeledStatementTree labelled) {
      run(labelled.getStatement(), labelled.getLabel().toString());
      land(BREAK + labelled.getLabel());
    } else if (tree instanceof SwitchTree choice) {
      catching(BREAK, () -> cases(choice.getExpression(), choice.getCases(), false));
    } else if (tree instanceof TryTree attempt) {
      attempt(attempt);
    } else if (tree instanceof SynchronizedTree guarded) {
      values.effects(guarded.getExpression());
      run(guarded.getBlock(), "");
    } else if (tree instanceof AssertTree) {
      Facts disabled = facts;
      values.effects(tree);
      facts = facts.or(disabled);
    } else if (tree != null && !(tree instanceof ClassTree)) {
      locals.inBlock(() -> loopOrEffect(tree, label));
    }
  }

  private void loopOrEffect(Tree tree, String label) {
    if (tree instanceof WhileLoopTree loop) {
      loop(label, () -> leaveUnless(loop.getCondition()), loop.getStatement(), () -> {});
    } else if (tree instanceof DoWhileLoopTree loop) {
      loop(label, () -> {}, loop.getStatement(), () -> leaveUnless(loop.getCondition()));
    } else if (tree instanceof ForLoopTree loop) {
      loop.getInitializer().forEach(statement -> run(statement, ""));
      loop(
          label,
          () -> leaveUnless(loop.getCondition()),
          loop.getStatement(),
          () -> loop.getUpdate().forEach(values::effects));
    } else if (tree instanceof EnhancedForLoopTree loop) {
      values.effects(loop.getExpression());
      Runnable next =
          () -> {
            leaps.merge(BREAK, new Leap(facts, Set.of()), Leap::or);
            declare(
                loop.getVariable(),
                RunningReason.unknown(
                    locals.scope(),
                    loop.getVariable(),
                    "an element can be anything",
                    RunningReason.COMPARE));
          };
      loop(label, next, loop.getStatement(), () -> {});
    } else {
      values.effects(tree);
    }
  }

  private void leaveUnless(@Nullable ExpressionTree test) {
    if (test != null) {
      values.branch(test, () -> {}, () -> leap(BREAK, Set.of()));
    }
  }

  /** Goes round until a round teaches nothing new. */
  private void loop(String label, Runnable before, StatementTree body, Runnable after) {
    catching(
        BREAK,
        () -> {
          Facts top;
          do {
            top = facts;
            before.run();
            catching(CONTINUE, () -> run(body, ""));
            if (!label.isEmpty()) {
              land(CONTINUE + label);
            }
            after.run();
            facts = facts.or(top);
          } while (!facts.equals(top));
          facts = Facts.UNREACHABLE;
        });
  }

  Set<RunningReason> switchValue(SwitchExpressionTree choice) {
    return catching(YIELD, () -> cases(choice.getExpression(), choice.getCases(), true));
  }

  private void cases(
      ExpressionTree selector, List<? extends CaseTree> cases, boolean isExpression) {
    values.effects(selector);
    Facts any = facts;
    Facts decided = values.ruleOutRunning(selector, any);
    List<? extends CaseTree> forRunning =
        cases.stream().filter(option -> namesRunning(option, selector)).toList();
    boolean namesRunning = !forRunning.isEmpty();
    facts = Facts.UNREACHABLE;
    locals.inBlock(
        () -> {
          boolean isRunningTaken = false;
          for (CaseTree option : cases) {
            boolean excludes =
                isRunningTaken
                    || (!forRunning.contains(option)
                        && (Constructs.isDefault(option) ? namesRunning : namesOnlyOthers(option)));
            isRunningTaken |= forRunning.contains(option);
            facts = facts.or(excludes ? decided : any);
            if (option.getCaseKind() == CaseTree.CaseKind.STATEMENT) {
              option.getStatements().forEach(statement -> run(statement, ""));
            } else if (isExpression && option.getBody() instanceof ExpressionTree value) {
              leap(YIELD, values.of(value));
            } else {
              run(option.getBody(), "");
              leap(isExpression ? YIELD : BREAK, Set.of());
            }
          }
        });
    if (!isExpression && cases.stream().noneMatch(Constructs::isDefault)) {
      facts = facts.or(namesRunning ? decided : any);
    }
  }

  private boolean namesRunning(CaseTree option, ExpressionTree selector) {
    return option.getExpressions().stream().anyMatch(label -> values.isRunning(label, selector));
  }

  /** Whether all its labels are constants, of which none can be RUNNING. */
  private boolean namesOnlyOthers(CaseTree option) {
    return Constructs.labelsOf(option).size() == option.getExpressions().size()
        && option.getExpressions().stream().noneMatch(label -> label.toString().contains(unwanted));
  }

  private void attempt(TryTree attempt) {
    Map<String, Leap> outerLeaps = leaps;
    Facts outerTrail = trail;
    leaps = new HashMap<>();
    trail = facts;
    locals.inBlock(
        () -> {
          attempt.getResources().forEach(resource -> run(resource, ""));
          run(attempt.getBlock(), "");
        });
    Facts thrown = trail;
    Facts ended = facts;
    for (CatchTree handler : attempt.getCatches()) {
      facts = thrown;
      locals.inBlock(
          () -> {
            declare(handler.getParameter(), Set.of());
            run(handler.getBlock(), "");
          });
      ended = ended.or(facts);
    }
    Map<String, Leap> leaving = leaps;
    leaps = outerLeaps;
    facts = trail;
    trail = trail.or(outerTrail);
    run(attempt.getFinallyBlock(), "");
    leaving.forEach(
        (target, leap) -> {
          facts = leap.facts();
          run(attempt.getFinallyBlock(), "");
          leap(target, leap.value());
        });
    facts = ended;
    run(attempt.getFinallyBlock(), "");
  }

  private void leap(String target, Set<RunningReason> value) {
    if (facts.reachable()) {
      leaps.merge(target, new Leap(facts, value), Leap::or);
    }
    facts = Facts.UNREACHABLE;
  }

  /**
   * Runs code and lands its jumps to an unlabelled target, but not earlier ones, which are bound
   * further out.
   */
  private Set<RunningReason> catching(String target, Runnable code) {
    Leap outer = leaps.remove(target);
    code.run();
    Set<RunningReason> value = land(target);
    if (outer != null) {
      leaps.put(target, outer);
    }
    return value;
  }

  private Set<RunningReason> land(String target) {
    Leap leap = leaps.remove(target);
    if (leap == null) {
      return Set.of();
    }
    facts = facts.or(leap.facts());
    return leap.value();
  }
}
