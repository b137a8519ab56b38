package dev.espalier.compiler.internal.kind;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.clear;
import static dev.espalier.compiler.internal.ir.Statements.isSet;
import static dev.espalier.compiler.internal.ir.Statements.set;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.lower.NodeLowering;
import org.jspecify.annotations.Nullable;

/** Notes whether a child has returned RUNNING in this tick. It costs nothing unless one can. */
final class AnyRunning {
  private final NodeLowering site;
  private final @Nullable Slot flag;

  AnyRunning(NodeLowering site) {
    this.site = site;
    flag = site.anyChildCan(RUNNING) ? site.flag("anyRunning") : null;
  }

  Stmt reset() {
    return flag == null ? NOTHING : clear(flag);
  }

  Stmt note() {
    return flag == null ? NOTHING : set(flag);
  }

  Stmt exitIfAny() {
    return flag == null ? NOTHING : when(isSet(flag), site.exit(RUNNING));
  }
}
