package dev.espalier.processor.front.xml.keys;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One entry of a blackboard, under whatever names subtrees know it. */
public final class Variable {
  private final String name;
  private final boolean isRoot;
  private final @Nullable String initial;

  Variable(String name, boolean isRoot, @Nullable String initial) {
    this.name = name;
    this.isRoot = isRoot;
    this.initial = initial;
  }

  /** Its name in the tree that owns it. */
  public String name() {
    return name;
  }

  /** Whether the main tree owns it, so that the application can reach it. */
  public boolean isRoot() {
    return isRoot;
  }

  /** The literal that a subtree was given for it. */
  public Optional<String> initial() {
    return Optional.ofNullable(initial);
  }
}
