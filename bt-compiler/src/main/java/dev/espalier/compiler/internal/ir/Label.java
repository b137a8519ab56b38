package dev.espalier.compiler.internal.ir;

import dev.espalier.compiler.internal.model.Outcome;
import org.jspecify.annotations.Nullable;

/** The target of a jump. Its name is only a suggestion to the emitter. */
public final class Label {
  private final String name;
  private final @Nullable Outcome outcome;

  public Label(String name) {
    this(name, null);
  }

  /** One at which some node ends with this outcome. */
  public Label(String name, @Nullable Outcome outcome) {
    this.name = name;
    this.outcome = outcome;
  }

  public String name() {
    return name;
  }

  public @Nullable Outcome outcome() {
    return outcome;
  }
}
