package dev.espalier.processor.lower;

import static dev.espalier.processor.ir.Statements.NOTHING;
import static dev.espalier.processor.ir.Statements.seq;

import dev.espalier.processor.ir.Statements;
import dev.espalier.processor.ir.Stmt;
import dev.espalier.processor.model.Claim;
import dev.espalier.processor.model.Occurrence;
import dev.espalier.processor.model.TreeModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The halt-first rule: what each action has to halt just before it starts. */
final class Handover {
  private final Inventory inventory;
  private final Tracing tracing;
  private final Exclusions exclusions;
  private final Map<Occurrence, Reactive> reactives = new HashMap<>();
  private final Map<Occurrence, List<Claim>> claims = new HashMap<>();

  Handover(TreeModel tree, Inventory inventory, Tracing tracing) {
    this.inventory = inventory;
    this.tracing = tracing;
    exclusions = new Exclusions(tree, inventory, this::of);
    if (tree.haltFirst()) {
      for (Claim claim : Claim.all(tree.root())) {
        add(claim);
      }
    }
  }

  private void add(Claim claim) {
    Reactive reactive = of(claim.reactive());
    claims.computeIfAbsent(claim.action(), key -> new ArrayList<>()).add(claim);
    if (claim.mayFallThrough()) {
      reactive.addMark(claim.action());
    }
    if (claim.alsoInHalts()) {
      reactive.watch(claim.branch().index());
    }
  }

  Reactive of(Occurrence reactive) {
    return reactives.computeIfAbsent(reactive, at -> new Reactive(at, inventory));
  }

  Stmt beforeStart(Occurrence action) {
    List<Stmt> code = new ArrayList<>();
    for (Claim claim : claims.getOrDefault(action, List.of())) {
      Reactive reactive = of(claim.reactive());
      int child = claim.branch().index();
      Stmt handOver = reactive.handOver(action, child);
      code.add(claim.alsoInHalts() ? reactive.ifEvaluating(child, handOver) : handOver);
    }
    code.addAll(exclusions.beforeStart(action).parts());
    // A hook of the halted branch may have asked for a halt of the whole tree.
    return seq(seq(code), code.isEmpty() ? NOTHING : Statements.CHECKPOINT, tracing.start(action));
  }
}
