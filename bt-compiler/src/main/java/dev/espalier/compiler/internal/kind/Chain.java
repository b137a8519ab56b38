package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.XmlForm.cpp;

import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Outcomes;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.model.XmlForm;
import dev.espalier.compiler.internal.summary.OutcomeRuns;
import dev.espalier.compiler.internal.summary.Runs;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.summary.SummaryBuilder;
import java.util.List;

/** Sequences and fallbacks that resume where they stopped. */
public enum Chain implements NodeKind {
  SEQUENCE("sequence", cpp("Sequence"), Start.PROMPT, Results.NEXT_ON_SUCCESS),
  FALLBACK("fallback", cpp("Fallback"), Start.PROMPT, Results.NEXT_ON_FAILURE),
  ASYNC_SEQUENCE("asyncSequence", cpp("AsyncSequence"), Start.LATE, Results.NEXT_ON_SUCCESS),
  ASYNC_FALLBACK("asyncFallback", cpp("AsyncFallback"), Start.LATE, Results.NEXT_ON_FAILURE),
  SEQUENCE_WITH_MEMORY(
      "sequenceWithMemory", cpp("SequenceWithMemory"), Start.LATE, Results.NEXT_ON_SUCCESS),
  /** It resumes at the child that failed, unless the whole tree is halted. */
  SEQUENCE_STAR(
      "sequenceStar",
      XmlForm.of(XmlForm.Source.BTCPP_3, "SequenceStar"),
      Start.REMEMBERED,
      Results.NEXT_ON_SUCCESS);

  private final Traits traits;

  Chain(String word, XmlForm xml, Start start, Results results) {
    traits =
        Traits.of(word, xml, Parameters.NONE, Role.NONE)
            .ticking(Shape.STEPS, start, Resume.RUNNING_CHILD, results, 0);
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
    return steps(node, node.children, remembers(this));
  }

  @Override
  public <V> Summary<V> summarize(SummaryBuilder<V> node) {
    steps(node, node.size(), node.fresh, node.resumed);
    return node.oneAtATime();
  }

  @Override
  public Stmt lower(NodeLowering site) {
    return ChainCode.chain(site);
  }

  /** Whether an activation may begin at a later child than the first. */
  static boolean remembers(Kind kind) {
    return kind == SEQUENCE_WITH_MEMORY || kind == SEQUENCE_STAR;
  }

  static Outcomes steps(Outcomes node, List<TreeNode> steps, boolean remembers) {
    Outcome onward = node.traits.onward();
    for (int i = 0; i < steps.size(); i++) {
      TreeNode step = steps.get(i);
      node.addIf(step.can(onward.inverted()), onward.inverted());
      node.addIf(
          step.can(RUNNING) || (node.traits.yields() && step.can(onward) && i < steps.size() - 1),
          RUNNING);
      if (!step.can(onward) && !step.can(SKIPPED)) {
        return node;
      }
    }
    return node.addIf(remembers || steps.stream().anyMatch(step -> step.can(onward)), onward)
        .addIf(steps.stream().allMatch(step -> step.can(SKIPPED)), SKIPPED);
  }

  static <V> void steps(
      SummaryBuilder<V> node, int length, OutcomeRuns<V> fresh, OutcomeRuns<V> resumed) {
    Traits traits = node.at.traits();
    Outcome onward = traits.onward();
    Runs<V> started = node.nothing;
    Runs<V> carriedOn = node.never;
    for (int i = 0; i < length; i++) {
      Summary<V> child = node.child(i);
      boolean yields = traits.yields() && i < length - 1;
      started = started.or(node.nothing.onlyIf(remembers(node.at.node().kind())));
      carriedOn = carriedOn.or(node.nothing.onlyIf(traits.yields() && i > 0));
      fresh.addDeciding(started, child.fresh(), onward);
      resumed.addDeciding(carriedOn, child.fresh(), onward);
      resumed.addDeciding(node.nothing, child.resumed(), onward);
      fresh.add(RUNNING, started.then(child.fresh().get(onward)).onlyIf(yields));
      resumed.add(RUNNING, carriedOn.then(child.fresh().get(onward)).onlyIf(yields));
      if (!child.passes(onward)) {
        return;
      }
      Runs<V> passed = yields ? child.fresh().get(SKIPPED) : child.fresh().passing(onward);
      started = started.then(passed);
      carriedOn = carriedOn.then(passed).or(child.resumed().passing(onward));
    }
    fresh.addPastLast(started, onward);
    resumed.addPastLast(carriedOn, onward);
  }
}
