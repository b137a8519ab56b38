package dev.espalier.compiler.internal.witness;

import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Symbol;

/** Stands for the user's code in one node. As a variable, it is whether that long action runs. */
record Probe(Occurrence at) implements Symbol {
  static final String CALL = "call";
  static final String TEST = "test";
  static final String GUARD = "guard";
  static final String RECHECK = "recheck";
  static final String START = "start";
  static final String HALT = "halt";
  static final String END = "end";
  static final String READ = "read";

  @Override
  public String name() {
    return at.node().name();
  }

  Expr call(String verb, Expr... arguments) {
    return Expr.call(Expr.ref(this), verb, arguments);
  }
}
