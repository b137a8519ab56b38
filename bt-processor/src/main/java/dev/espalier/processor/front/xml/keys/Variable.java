package dev.espalier.processor.front.xml.keys;

import dev.espalier.processor.front.xml.read.PortText;
import dev.espalier.processor.front.xml.script.Script;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One entry of a blackboard, under whatever names subtrees know it. */
public final class Variable {
  final Board owner;
  private final String name;
  private final @Nullable String initial;

  Variable(Board owner, String name, @Nullable String initial) {
    this.owner = owner;
    this.name = name;
    this.initial = initial;
  }

  /** Its name in the tree that owns it. */
  public String name() {
    return name;
  }

  /** Whether the main tree owns it, so that the application can reach it. */
  public boolean isRoot() {
    return owner.isRoot();
  }

  /** The literal that a subtree was given for it. */
  public Optional<String> initial() {
    return Optional.ofNullable(initial);
  }

  /** That literal as a script sees it. Version 3 leaves it text. */
  public Optional<Script> initialValue() {
    return initial()
        .map(text -> new Script.Constant(owner.isFormat3 ? text : PortText.typed(text)));
  }
}
