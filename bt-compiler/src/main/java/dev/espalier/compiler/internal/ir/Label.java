package dev.espalier.compiler.internal.ir;

/** The target of a jump. Its name is only a suggestion to the emitter. */
public final class Label {
  private final String name;

  public Label(String name) {
    this.name = name;
  }

  public String name() {
    return name;
  }
}
