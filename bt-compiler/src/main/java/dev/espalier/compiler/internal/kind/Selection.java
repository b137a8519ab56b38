package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.block;
import static dev.espalier.compiler.internal.ir.Statements.fault;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;
import static dev.espalier.compiler.internal.model.XmlForm.java;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcomes;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.XmlForm;
import dev.espalier.compiler.internal.summary.Runs;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.summary.SummaryBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Nodes that pick one of any number of branches, whose result is theirs. */
public enum Selection implements NodeKind {
  SWITCH("switchOn", java("Switch"), Parameters.CASES, Shape.BRANCHES, Results.OWN),
  PRIORITIES(
      "priorities", java("Priorities"), Parameters.LATCHES, Shape.TESTS_AND_BRANCHES, Results.SAME);

  private final Traits traits;

  Selection(String word, XmlForm xml, Parameters parameters, Shape shape, Results results) {
    traits =
        Traits.of(word, xml, parameters, Role.NONE)
            .ticking(shape, Start.PROMPT, Resume.FIRST_CHILD, results, 0);
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public Halting halting(Occurrence node, Occurrence child) {
    boolean isFirstLatch =
        child.index() <= 1
            && node.node().detail() instanceof Detail.Priorities branches
            && branches.isLatch(0);
    return Halting.expectedIf(node.children().size() > 1 && !isFirstLatch);
  }

  @Override
  public Outcomes outcomes(Outcomes node) {
    if (this == SWITCH) {
      return node.addAll(node.children);
    }
    Detail.Priorities branches = node.detail(Detail.Priorities.class);
    IntStream bodies = IntStream.range(0, node.children.size()).filter(i -> !branches.isTest(i));
    node.addAll(bodies.mapToObj(node.children::get).toList());
    return node.addIf(node.children.size() % 2 == 0, FAILURE);
  }

  @Override
  public <V> Summary<V> summarize(SummaryBuilder<V> node) {
    return this == SWITCH ? switchOn(node) : priorities(node);
  }

  @Override
  public Stmt lower(NodeLowering site) {
    return this == SWITCH ? switchOn(site) : priorities(site);
  }

  private static <V> Summary<V> switchOn(SummaryBuilder<V> node) {
    List<Runs<V>> laterHalt = node.later(Summary::halt, node.never, Runs::or);
    Runs<V> earlierHalt = node.never;
    for (int i = 0; i < node.size(); i++) {
      Summary<V> child = node.child(i);
      node.fresh.add(node.nothing, child.fresh());
      node.resumed.add(node.nothing, child.resumed());
      node.resumed.add(earlierHalt.or(laterHalt.get(i)), child.fresh());
      earlierHalt = earlierHalt.or(child.halt());
    }
    return node.oneAtATime();
  }

  private static Stmt switchOn(NodeLowering site) {
    Detail.Cases cases = site.detail(Detail.Cases.class);

    Local value = site.local("value", cases.value().type());
    site.values.bind(cases.value(), ref(value));
    Stmt choice =
        site.each(
            child -> {
              Stmt branch = seq(site.haltOthers(child), site.tick(child, site::finish));
              return child < cases.tests().size()
                  ? when(site.values.of(cases.tests().get(child), TypeName.BOOLEAN), branch)
                  : branch;
            });
    Stmt noCase = fault("noCase", site.name(), ref(value));
    return new Stmt.Let(value, site.values.of(cases.subject(), value.type()), seq(choice, noCase));
  }

  private static <V> Summary<V> priorities(SummaryBuilder<V> node) {
    Detail.Priorities branches = node.detail(Detail.Priorities.class);
    List<Runs<V>> laterHalt = node.later(Summary::halt, node.never, Runs::or);
    Runs<V> passed = node.nothing;
    // A latch that runs keeps every later test from being asked.
    Runs<V> earlierHalt = node.never;
    for (int i = 0; i < node.size(); i += 2) {
      boolean hasTest = branches.isTest(i);
      int index = hasTest ? i + 1 : i;
      Summary<V> branch = node.child(index);
      Runs<V> chosen = hasTest ? passed.then(node.child(i).fresh().get(SUCCESS)) : passed;
      node.fresh.add(chosen, branch.fresh());
      node.resumed.add(branches.isLatch(i) ? passed : chosen, branch.resumed());
      node.resumed.add(chosen.then(earlierHalt.or(laterHalt.get(index))), branch.fresh());
      earlierHalt = branches.isLatch(i) ? earlierHalt : earlierHalt.or(branch.halt());
      passed = hasTest ? passed.then(node.child(i).fresh().passing(FAILURE)) : node.never;
    }
    node.fresh.add(FAILURE, passed);
    node.resumed.add(FAILURE, passed.then(earlierHalt));
    return node.oneAtATime();
  }

  private static Stmt priorities(NodeLowering site) {
    Detail.Priorities branches = site.detail(Detail.Priorities.class);

    IntFunction<Stmt> choose =
        branch -> seq(site.haltOthers(branch), site.tick(branch, site::finish));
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
                        ? when(Statements.negate(site.region().holds(site.at.child(branch))), ask)
                        : ask,
                    choose.apply(branch));
              }));
    }
    return seq(
        seq(steps), site.size() % 2 == 0 ? site.interrupt(FAILURE) : choose.apply(site.size() - 1));
  }
}
