package dev.espalier.processor.lower;

import static dev.espalier.processor.ir.Statements.NOTHING;
import static dev.espalier.processor.ir.Statements.clear;
import static dev.espalier.processor.ir.Statements.isSet;
import static dev.espalier.processor.ir.Statements.set;
import static dev.espalier.processor.ir.Statements.when;
import static dev.espalier.processor.model.Outcome.RUNNING;

import dev.espalier.processor.ir.Slot;
import dev.espalier.processor.ir.Stmt;
import org.jspecify.annotations.Nullable;

/** Notes whether a child has returned RUNNING in this tick. It costs nothing unless one can. */
final class AnyRunning {
  private final Site site;
  private final @Nullable Slot flag;

  AnyRunning(Site site) {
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
