package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.assign;
import static dev.espalier.compiler.internal.ir.Statements.clear;
import static dev.espalier.compiler.internal.ir.Statements.increment;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.call;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;
import static dev.espalier.compiler.internal.model.XmlForm.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.NodeLowering;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcomes;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.XmlForm;
import dev.espalier.compiler.internal.summary.OutcomeRuns;
import dev.espalier.compiler.internal.summary.Runs;
import dev.espalier.compiler.internal.summary.Summary;
import dev.espalier.compiler.internal.summary.SummaryBuilder;
import java.util.List;

/** The loop that runs its child for each item of a list, or for each index. */
public enum ItemWalk implements NodeKind {
  FOR_EACH("forEach", java("ForEach"));

  private final Traits traits;

  private static final TypeName LIST =
      ParameterizedTypeName.get(
          ClassName.get(List.class), WildcardTypeName.subtypeOf(Object.class));

  ItemWalk(String word, XmlForm xml) {
    traits =
        Traits.of(word, xml, Parameters.ITEMS, Role.NONE)
            .ticking(Shape.BODY, Start.REPEATED, Resume.RUNNING_CHILD, Results.NEXT_ON_SUCCESS, 0);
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
    return node.add(SUCCESS)
        .addIf(node.any(FAILURE), FAILURE)
        .addIf(node.count(SUCCESS, SKIPPED, RUNNING) > 0, RUNNING);
  }

  @Override
  public <V> Summary<V> summarize(SummaryBuilder<V> node) {
    Summary<V> body = node.child(0);
    Runs<V> before =
        body.resumed()
            .passing(SUCCESS)
            .or(node.nothing.onlyIf(body.fresh().passing(SUCCESS).exist()));
    node.resumed.addDeciding(node.nothing, body.resumed(), SUCCESS);
    nextItem(node.fresh, node.nothing, body);
    nextItem(node.resumed, before, body);
    return node.oneAtATime();
  }

  @Override
  public Stmt lower(NodeLowering site) {
    Detail.Items items = site.detail(Detail.Items.class);
    Slot index =
        site.slot(
            "index", Integer.MAX_VALUE, items.withMemory() ? Lifetime.KEPT : Lifetime.ACTIVATION);
    Stmt complete = site.shared("Completed", () -> seq(clear(index), site.finish(SUCCESS)));
    Expr list = items.list();
    Stmt endPastLast;
    Stmt readItem;
    if (list == null) {
      site.values.bind(items.item(), ref(index));
      endPastLast = when(binary(ref(index), ">=", Loop.checked(site, items.size())), complete);
      readItem = endPastLast;
    } else {
      Field item = site.field("item", items.item().type());
      site.values.bind(items.item(), ref(item));
      Expr walk = site.helper("walk", index.lifetime(), Library.WALK, site.name());
      Expr current = site.values.of(list, LIST);
      Stmt endIfOver = when(call(walk, "isOver"), complete);
      endPastLast =
          seq(Statements.store(index, call(walk, "seekEnd", current, ref(index))), endIfOver);
      Stmt seek = Statements.store(index, call(walk, "seek", current, ref(index)));
      readItem = seq(seek, endIfOver, assign(item, call(walk, "item")));
    }
    YieldRule yielding = new YieldRule(site, 0);
    Stmt body =
        site.tick(
            0,
            outcome ->
                switch (outcome) {
                  case RUNNING -> yielding.running();
                  case FAILURE -> site.finish(FAILURE);
                  case SUCCESS, SKIPPED -> NOTHING;
                });
    Stmt begin = yielding.unlessRunning(seq(readItem, site.values.readSnapshots()));
    Stmt round = seq(begin, body, increment(index), endPastLast, yielding.yieldOrCarryOn(NOTHING));
    return site.loop(again -> seq(round, again));
  }

  private static <V> void nextItem(OutcomeRuns<V> row, Runs<V> before, Summary<V> body) {
    Runs<V> passed = before.then(body.fresh().passing(SUCCESS));
    row.addDeciding(before, body.fresh(), SUCCESS);
    row.add(SUCCESS, before.or(passed));
    row.add(RUNNING, passed);
  }
}
