package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.InstantLeaves;
import dev.espalier.compiler.internal.lower.LongCall;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Outcomes;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.XmlForm;
import dev.espalier.compiler.internal.summary.Runs;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.summary.SummaryBuilder;
import java.util.List;

/** Nodes that call a condition, an action or a control method of the user's. */
public enum Call implements NodeKind {
  CONDITION("condition", Role.CONDITION),
  ACTION("action", Role.ACTION),
  /** A decorator or control node of the user's own. */
  CONTROL("control", Role.CUSTOM, Shape.PEERS, Start.ANY_ORDER, Resume.ALL_CHILDREN);

  private final Traits traits;

  Call(String word, Role role) {
    this(word, role, Shape.LEAF, Start.PROMPT, Resume.RUNNING_CHILD);
  }

  Call(String word, Role role, Shape shape, Start start, Resume resume) {
    traits =
        Traits.of(word, XmlForm.NONE, Parameters.CODE, role)
            .ticking(shape, start, resume, Results.OWN, 0);
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public Halting halting(Occurrence node, Occurrence child) {
    return Halting.POSSIBLE;
  }

  @Override
  public Outcomes outcomes(Outcomes node) {
    if (this != ACTION) {
      return node.add(SUCCESS).add(FAILURE).addIf(this == CONTROL, RUNNING);
    }
    Leaf leaf = node.detail(Leaf.class);
    return node.add(SUCCESS)
        .addIf(leaf.result() != Leaf.Result.NOTHING || !leaf.rechecks().isEmpty(), FAILURE)
        .addIf(!leaf.result().isInstant(), RUNNING);
  }

  @Override
  public <V> Summary<V> summarize(SummaryBuilder<V> node) {
    return this == CONTROL ? control(node) : node.leaf();
  }

  @Override
  public Stmt lower(NodeLowering site) {
    return switch (this) {
      case CONDITION -> InstantLeaves.condition(site);
      case ACTION ->
          site.at.node().isLongAction() ? LongCall.action(site) : InstantLeaves.action(site);
      case CONTROL -> LongCall.control(site);
    };
  }

  /**
   * A node of the user's own may tick each child once or not at all, halt it before and after, and
   * do so in any order.
   */
  private static <V> Summary<V> control(SummaryBuilder<V> node) {
    List<Runs<V>> laterRunning = node.laterRunning();
    for (boolean starting : List.of(true, false)) {
      Runs<V> any = node.never;
      Runs<V> all = node.nothing;
      for (int i = 0; i < node.size(); i++) {
        Summary<V> child = node.child(i);
        Runs<V> afresh =
            child.halt().onlyIf(!starting).optional().then(child.fresh().all().optional());
        Runs<V> ticked = afresh.or(child.resumed().all().or(child.lingering()).onlyIf(!starting));
        Runs<V> used = ticked.or(ticked.ended()).beside(laterRunning.get(i), false);
        any = any.or(used);
        all = all.then(used);
      }
      Runs<V> others = node.size() == 1 ? node.nothing : any.reordered();
      for (Outcome outcome : node.at.node().outcomes()) {
        (starting ? node.fresh : node.resumed)
            .add(outcome, node.call(outcome, starting).then(others).then(all).then(others));
      }
    }
    return node.together();
  }
}
