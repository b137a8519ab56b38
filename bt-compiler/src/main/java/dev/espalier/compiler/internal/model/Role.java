package dev.espalier.compiler.internal.model;

/** What a node does itself, besides ticking its children. */
public enum Role {
  NONE,
  /** It calls a test of the user's. */
  CONDITION,
  /** It answers by a random number. */
  DRAW,
  /** It calls an action of the user's. */
  ACTION,
  /** It lets time pass, and takes over as a long action does. */
  WAIT,
  /** It calls an action of the user's whenever its child ends or is halted. */
  END_ACTION,
  /** It runs a script, or its last child, when it is halted. */
  HALT_HANDLER,
  /** It calls a method of the user's that ticks its children. */
  CUSTOM
}
