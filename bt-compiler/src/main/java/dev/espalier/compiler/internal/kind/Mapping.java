package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;
import static dev.espalier.compiler.internal.model.XmlForm.cpp;
import static dev.espalier.compiler.internal.model.XmlForm.own;

import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcomes;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.XmlForm;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.summary.SummaryBuilder;
import java.util.stream.Stream;

/** Decorators without state, which only change their child's result. */
public enum Mapping implements NodeKind {
  INVERT("invert", cpp("Inverter"), Parameters.NONE, Start.PROMPT, Results.INVERTED),
  FORCE_SUCCESS(
      "forceSuccess", cpp("ForceSuccess"), Parameters.NONE, Start.PROMPT, Results.ALWAYS_SUCCESS),
  FORCE_FAILURE(
      "forceFailure", cpp("ForceFailure"), Parameters.NONE, Start.PROMPT, Results.ALWAYS_FAILURE),
  UNTIL_FAILURE(
      "untilFailure",
      cpp("KeepRunningUntilFailure"),
      Parameters.NONE,
      Start.LATE,
      Results.ONLY_FAILURE),
  WAIT_UNTIL("waitUntil", own("WaitUntil"), Parameters.TEST, Start.LATE, Results.ONLY_SUCCESS);

  private final Traits traits;

  Mapping(String word, XmlForm xml, Parameters parameters, Start start, Results results) {
    traits =
        Traits.of(word, xml, parameters, Role.NONE)
            .ticking(Shape.BODY, start, Resume.RUNNING_CHILD, results, 0);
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
    return node.child();
  }

  @Override
  public <V> Summary<V> summarize(SummaryBuilder<V> node) {
    Summary<V> child = node.child(0);
    node.fresh.add(node.nothing, child.fresh(), traits::map);
    node.resumed.add(node.nothing, child.resumed(), traits::map);
    boolean restarts =
        Stream.of(SUCCESS, FAILURE, SKIPPED)
            .anyMatch(
                outcome -> traits.map(outcome) == RUNNING && child.any().get(outcome).exist());
    node.resumed.add(node.nothing.onlyIf(restarts), child.fresh(), traits::map);
    return node.oneAtATime();
  }

  @Override
  public Stmt lower(NodeLowering site) {
    return site.tick(0, outcome -> site.exit(traits.map(outcome)));
  }
}
