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
import dev.espalier.compiler.internal.finding.BodyMessages;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows a body's control flow to find why it may give RUNNING. See also {@link Values}. */
final class Paths {
  private static final String BREAK = "break ";
  private static final String CONTINUE = "continue ";
  private static final String YIELD = "yield";
  private static final String RETURN = "return";

  /** A jump that has not landed yet, with the value that it carries. */
  private record PendingJump(Facts facts, Set<RunningReason> value) {
    PendingJump or(PendingJump other) {
      return new PendingJump(facts.or(other.facts), RunningReason.union(value, other.value));
    }
  }

  final LocalTypes locals;
  Facts facts = Facts.START;
  private final Values values;
  private Map<String, PendingJump> jumps = new HashMap<>();

  /** All that has held since the innermost try began, since a throw can come at any point. */
  private Facts sinceTry = Facts.UNREACHABLE;

  private Paths(Body body, RunningProof proof) {
    locals = new LocalTypes(body);
    values = new Values(body, this, proof);
  }

  static Set<RunningReason> resultOf(Body body, RunningProof proof) {
    Optional<Tree> unknown = Constructs.unknownIn(Objects.requireNonNull(body.code()));
    if (unknown.isPresent()) {
      return RunningReason.of(BodyMessages.UNKNOWN_SYNTAX, body.scope(), unknown.get());
    }
    Paths paths = new Paths(body, proof);
    for (int i = 0; i < body.parameters().size(); i++) {
      VariableTree parameter = body.parameters().get(i);
      RunningReason reason =
          new RunningReason(
              BodyMessages.ANY_PARAMETER, body.scope(), parameter, parameter.getName(), i);
      paths.declare(parameter, Set.of(reason));
    }
    if (body.code() instanceof ExpressionTree expression) {
      return paths.values.of(expression);
    }
    paths.run(body.code(), "");
    return paths.land(RETURN);
  }

  void assign(String local, Set<RunningReason> reasons) {
    facts = facts.with(local, reasons);
    sinceTry = sinceTry.or(facts);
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
      jump(RETURN, exit.getExpression() == null ? Set.of() : values.of(exit.getExpression()));
    } else if (tree instanceof YieldTree exit) {
      jump(YIELD, values.of(exit.getValue()));
    } else if (tree instanceof BreakTree exit) {
      jump(BREAK + Objects.toString(exit.getLabel(), ""), Set.of());
    } else if (tree instanceof ContinueTree exit) {
      jump(CONTINUE + Objects.toString(exit.getLabel(), ""), Set.of());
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
      VariableTree item = loop.getVariable();
      Runnable next =
          () -> {
            jumps.merge(BREAK, new PendingJump(facts, Set.of()), PendingJump::or);
            declare(item, RunningReason.of(BodyMessages.ANY_ELEMENT, locals.scope(), item));
          };
      loop(label, next, loop.getStatement(), () -> {});
    } else {
      values.effects(tree);
    }
  }

  private void leaveUnless(@Nullable ExpressionTree test) {
    if (test != null) {
      values.branch(test, () -> {}, () -> jump(BREAK, Set.of()));
    }
  }

  /** Repeats until the facts stop changing. */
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
                        && (Constructs.isDefault(option)
                            ? namesRunning
                            : values.namesOnlyOthers(option)));
            isRunningTaken |= forRunning.contains(option);
            facts = facts.or(excludes ? decided : any);
            if (option.getCaseKind() == CaseTree.CaseKind.STATEMENT) {
              option.getStatements().forEach(statement -> run(statement, ""));
            } else if (isExpression && option.getBody() instanceof ExpressionTree value) {
              jump(YIELD, values.of(value));
            } else {
              run(option.getBody(), "");
              jump(isExpression ? YIELD : BREAK, Set.of());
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

  private void attempt(TryTree attempt) {
    Map<String, PendingJump> outerJumps = jumps;
    Facts sinceOuterTry = sinceTry;
    jumps = new HashMap<>();
    sinceTry = facts;
    locals.inBlock(
        () -> {
          attempt.getResources().forEach(resource -> run(resource, ""));
          run(attempt.getBlock(), "");
        });
    Facts thrown = sinceTry;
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
    Map<String, PendingJump> leaving = jumps;
    jumps = outerJumps;
    facts = sinceTry;
    sinceTry = sinceTry.or(sinceOuterTry);
    run(attempt.getFinallyBlock(), "");
    leaving.forEach(
        (target, jump) -> {
          facts = jump.facts();
          run(attempt.getFinallyBlock(), "");
          jump(target, jump.value());
        });
    facts = ended;
    run(attempt.getFinallyBlock(), "");
  }

  private void jump(String target, Set<RunningReason> value) {
    if (facts.reachable()) {
      jumps.merge(target, new PendingJump(facts, value), PendingJump::or);
    }
    facts = Facts.UNREACHABLE;
  }

  /** Runs code and lands its unlabelled jumps. Earlier ones are bound further out, and stay. */
  private Set<RunningReason> catching(String target, Runnable code) {
    PendingJump outer = jumps.remove(target);
    code.run();
    Set<RunningReason> value = land(target);
    if (outer != null) {
      jumps.put(target, outer);
    }
    return value;
  }

  private Set<RunningReason> land(String target) {
    PendingJump jump = jumps.remove(target);
    if (jump == null) {
      return Set.of();
    }
    facts = facts.or(jump.facts());
    return jump.value();
  }
}
