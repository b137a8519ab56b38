package dev.espalier.compiler.internal.lower;

import dev.espalier.compiler.internal.ir.Stmt;

/** Gives a kind of node its meaning as code. */
public interface LoweringRule {
  /** Every path through the code ends in a jump. */
  Stmt lower(NodeLowering site);
}
