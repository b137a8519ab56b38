package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.CHECKPOINT;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;
import static dev.espalier.compiler.internal.model.XmlForm.cpp;
import static dev.espalier.compiler.internal.model.XmlForm.own;

import dev.espalier.compiler.internal.ir.Operation;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.InstantLeaves;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcomes;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.XmlForm;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.summary.SummaryBuilder;

/** Leaves that call none of the user's methods. */
public enum Answer implements NodeKind {
  SUCCEED("succeed", cpp("AlwaysSuccess"), Parameters.NONE, Role.NONE),
  FAIL("fail", cpp("AlwaysFailure"), Parameters.NONE, Role.NONE),
  SKIP("skip", XmlForm.NONE, Parameters.NONE, Role.NONE),
  CHANCE("chance", own("Chance", "probability"), Parameters.PROBABILITY, Role.DRAW);

  private final Traits traits;

  Answer(String word, XmlForm xml, Parameters parameters, Role role) {
    traits =
        Traits.of(word, xml, parameters, role)
            .ticking(Shape.LEAF, Start.PROMPT, Resume.RUNNING_CHILD, Results.OWN, 0);
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public Halting halting(Occurrence node, Occurrence child) {
    return Halting.NEVER;
  }

  @Override
  public Outcomes outcomes(Outcomes node) {
    return switch (this) {
      case SUCCEED -> node.add(SUCCESS);
      case FAIL -> node.add(FAILURE);
      case SKIP -> node.add(SKIPPED);
      case CHANCE -> {
        double probability = node.detail(Detail.Probability.class).value();
        yield node.addIf(probability > 0, SUCCESS).addIf(probability < 1, FAILURE);
      }
    };
  }

  @Override
  public <V> Summary<V> summarize(SummaryBuilder<V> node) {
    return node.leaf();
  }

  @Override
  public Stmt lower(NodeLowering site) {
    if (site.at.node().detail() instanceof Detail.Probability chance) {
      return InstantLeaves.decide(
          site,
          chance.answer() != null ? chance.answer() : ref(new Operation.Chance(chance.value())));
    }
    Stmt exit = site.exit(site.at.node().outcomes().iterator().next());
    return site.at.node().detail() instanceof Detail.Effects
        ? seq(CHECKPOINT, site.effects(), exit)
        : exit;
  }
}
