package dev.espalier.compiler.internal.model;

/** Something that an expression can name. Later stages add their own kinds. */
public interface Symbol {
  /** The robot that the tree is bound to. */
  Symbol ROBOT = new Name("robot");

  String name();

  /** A symbol that is no more than its name. */
  record Name(String name) implements Symbol {}
}
