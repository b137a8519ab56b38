package dev.espalier.compiler.internal.ir;

import dev.espalier.compiler.internal.model.Symbol;

/** One piece of a tree's state. How it is stored is up to the packer. */
public sealed interface Piece extends Symbol permits Slot, Field {
  /** The owner of what belongs to no node. */
  int NO_OWNER = -1;

  /** What ends a value's life. A slot is then zero; a field is written before its next read. */
  enum Lifetime {
    /** The end or the halt of its owner. */
    ACTIVATION,
    /** A halt of the whole tree. */
    RUN,
    /** Only a reset. */
    KEPT
  }

  /** The number of the occurrence that it belongs to. */
  int owner();

  /** What it is to its owner, such as {@code cursor}. */
  String role();

  /** Its type, for a reader. */
  String typeText();

  Lifetime lifetime();
}
