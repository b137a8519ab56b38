package dev.espalier.processor.oracle;

/** What a tree does to a node without asking for a result, and its mark in a trace. */
public enum Signal {
  START("+"),
  START_2("++"),
  /** The call of an action that returns a future. */
  SUBMIT(">"),
  /** The call of a {@code @Control} method. */
  CONTROL("?"),
  CANCEL("x"),
  HALT("!"),
  HALT_2("!!"),
  END("."),
  END_2(".."),
  /** The reset of a nested behavior. */
  RESET("~");

  public final String mark;

  Signal(String mark) {
    this.mark = mark;
  }
}
