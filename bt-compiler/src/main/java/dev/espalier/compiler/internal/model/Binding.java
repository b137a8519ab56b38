package dev.espalier.compiler.internal.model;

import com.palantir.javapoet.TypeName;

/** A value that a node supplies to the expressions beneath it, one for each of its occurrences. */
public final class Binding implements Symbol {
  private final String name;
  private final TypeName type;

  public Binding(String name, TypeName type) {
    this.name = name;
    this.type = type;
  }

  @Override
  public String name() {
    return name;
  }

  public TypeName type() {
    return type;
  }
}
