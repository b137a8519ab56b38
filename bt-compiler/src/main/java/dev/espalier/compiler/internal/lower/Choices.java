package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.block;
import static dev.espalier.compiler.internal.ir.Statements.is;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.callStatic;
import static dev.espalier.compiler.internal.model.Expr.not;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Nodes that pick one branch by a test. */
final class Choices {
  private Choices() {}

  static Stmt ifThenElse(NodeLowering site) {
    boolean resumes =
        IntStream.range(1, site.size()).anyMatch(branch -> site.childCan(branch, RUNNING));
    Function<Outcome, Stmt> branches =
        branches(site, site::finish, branch -> site.tick(branch, site::finish));
    if (!resumes) {
      return site.tick(0, branches);
    }
    Slot verdict = site.slot("verdict", 2);
    return site.remembering(0, verdict, outcome -> NodeLowering.note(verdict, outcome), branches);
  }

  static Stmt whileDoElse(NodeLowering site) {
    RunningChild turn = new RunningChild(site.at, 1, site.lowering.program, site.lowering.halts);
    return site.tickHeld(
        0,
        branches(
            site,
            site::interrupt,
            branch -> seq(turn.giveTo(branch), site.tick(branch, site::finish))));
  }

  static Stmt switchOn(NodeLowering site) {
    Detail.Cases cases = site.detail(Detail.Cases.class);
    RunningChild turn = new RunningChild(site.at, 0, site.lowering.program, site.lowering.halts);
    Local value = site.local("value", cases.value().type());
    site.bind(cases.value(), ref(value));
    Stmt choice =
        Sweeps.each(
            site,
            child -> {
              Stmt branch = seq(turn.giveTo(child), site.tick(child, site::finish));
              return child < cases.tests().size()
                  ? when(site.user(cases.tests().get(child), TypeName.BOOLEAN), branch)
                  : branch;
            });
    Stmt noCase = new Stmt.Throw(callStatic(Library.FAULTS, "noCase", site.name(), ref(value)));
    return new Stmt.Let(value, site.user(cases.subject(), value.type()), seq(choice, noCase));
  }

  static Stmt priorities(NodeLowering site) {
    Detail.Priorities branches = site.detail(Detail.Priorities.class);
    boolean remembers = Halts.isWide(site.at) || branches.latches().contains(true);
    RunningChild turn =
        new RunningChild(site.at, 0, remembers, site.lowering.program, site.lowering.halts);
    IntFunction<Stmt> choose = branch -> seq(turn.giveTo(branch), site.tick(branch, site::finish));
    List<Stmt> steps = new ArrayList<>();
    for (int child = 0; branches.isTest(child); child += 2) {
      int test = child;
      int branch = child + 1;
      steps.add(
          block(
              site.stem(),
              next -> {
                Stmt ask = site.tick(test, outcome -> outcome == SUCCESS ? NOTHING : next);
                return seq(
                    branches.isLatch(branch) && site.childCan(branch, RUNNING)
                        ? when(not(is(turn.holder().at(turn.rank(branch)))), ask)
                        : ask,
                    choose.apply(branch));
              }));
    }
    return seq(
        seq(steps), site.size() % 2 == 0 ? site.interrupt(FAILURE) : choose.apply(site.size() - 1));
  }

  /** Handles the outcome of the test, which is the first child. */
  private static Function<Outcome, Stmt> branches(
      NodeLowering site, Function<Outcome, Stmt> end, IntFunction<Stmt> branch) {
    return outcome -> {
      if (outcome == SUCCESS) {
        return branch.apply(1);
      }
      return outcome == FAILURE && site.size() == 3 ? branch.apply(2) : end.apply(outcome);
    };
  }
}
