package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.block;
import static dev.espalier.compiler.internal.ir.Statements.choose;
import static dev.espalier.compiler.internal.ir.Statements.isClear;
import static dev.espalier.compiler.internal.ir.Statements.put;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.set;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Operation;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcomes;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.XmlForm;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.summary.SummaryBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The node that draws one branch by its weight, and stays with it. */
public enum WeightedChoice implements NodeKind {
  WEIGHTED;

  private static final Traits TRAITS =
      Traits.of("weighted", XmlForm.own("Weighted", "weights"), Parameters.WEIGHTS, Role.NONE)
          .ticking(Shape.BRANCHES, Start.RANDOM, Resume.RUNNING_CHILD, Results.SAME, 0);

  @Override
  public Traits traits() {
    return TRAITS;
  }

  @Override
  public Halting halting(Occurrence node, Occurrence child) {
    return Halting.NEVER;
  }

  @Override
  public Outcomes outcomes(Outcomes node) {
    return node.addAll(
        node.detail(Detail.Weights.class).options().stream().map(node.children::get).toList());
  }

  @Override
  public <V> Summary<V> summarize(SummaryBuilder<V> node) {
    for (int option : node.detail(Detail.Weights.class).options()) {
      node.fresh.add(node.nothing, node.child(option).fresh());
      node.resumed.add(node.nothing, node.child(option).resumed());
    }
    return node.oneAtATime();
  }

  @Override
  public Stmt lower(NodeLowering site) {
    Detail.Weights odds = site.detail(Detail.Weights.class);
    List<Integer> options = odds.options();
    Slot current = site.slot("current", options.size() - 1);
    Local roll = site.local("roll", odds.answer() == null ? TypeName.DOUBLE : TypeName.INT);
    // Scaled first, so that no sum overflows.
    double most = Collections.max(odds.weights());
    double total = odds.weights().stream().mapToDouble(weight -> weight / most).sum();
    Stmt pick =
        block(
            site.stem() + "Drawn",
            drawn -> {
              List<Stmt> tests = new ArrayList<>();
              double sum = 0;
              for (int option : options.subList(0, options.size() - 1)) {
                sum += odds.weights().get(option) / most;
                Expr hit =
                    odds.answer() == null
                        ? binary(ref(roll), "<", literal(sum / total))
                        : binary(ref(roll), "==", literal(option));
                tests.add(when(hit, put(current, tests.size()), drawn));
              }
              return seq(seq(tests), put(current, tests.size()));
            });
    Stmt draw =
        new Stmt.Let(roll, odds.answer() == null ? ref(new Operation.Roll()) : odds.answer(), pick);
    return seq(
        site.at.can(RUNNING)
            ? when(isClear(site.flag("drawn")), draw, set(site.flag("drawn")))
            : draw,
        choose(current, options.stream().map(option -> site.tick(option, site::finish)).toList()));
  }
}
