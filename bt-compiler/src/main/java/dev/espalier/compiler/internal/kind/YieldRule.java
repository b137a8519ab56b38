package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.clear;
import static dev.espalier.compiler.internal.ir.Statements.isClear;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.set;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.NodeLowering;

/** Bounds a tick: after a child that began and ended in one call, its parent yields. */
final class YieldRule {
  private final NodeLowering site;
  private final boolean childRuns;

  YieldRule(NodeLowering site, int child) {
    this.site = site;
    childRuns = site.childCan(child, RUNNING);
  }

  /** For the child's RUNNING. */
  Stmt running() {
    return seq(childRuns ? set(flag()) : NOTHING, site.exit(RUNNING));
  }

  /** For a child that has ended when there is more to do. */
  Stmt yieldOrCarryOn(Stmt beforeYield) {
    return seq(unlessRunning(seq(beforeYield, site.exit(RUNNING))), carryOn());
  }

  /** For a child that has ended, where the parent goes on in any case. */
  Stmt carryOn() {
    return childRuns ? clear(flag()) : NOTHING;
  }

  /** Runs the code unless the child returned RUNNING last time. */
  Stmt unlessRunning(Stmt code) {
    return childRuns ? when(isClear(flag()), code) : code;
  }

  private Slot flag() {
    return site.flag("childRunning");
  }
}
