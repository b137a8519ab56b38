package dev.espalier.compiler.internal.keys;

import dev.espalier.compiler.internal.script.ScriptExpr;
import dev.espalier.compiler.internal.xml.PortText;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a blackboard, under whatever names subtrees know it.
 *
 * @param name its name in the tree that owns it
 */
public record Variable(Blackboard owner, String name, @Nullable String literal) {
  /** Whether the main tree owns it, so that the application can reach it. */
  public boolean isRoot() {
    return owner.isRoot();
  }

  /** The literal that a subtree was given for it. */
  public Optional<String> initial() {
    return Optional.ofNullable(literal);
  }

  /** That literal as a script sees it. Version 3 leaves it text. */
  public Optional<ScriptExpr> initialValue() {
    return initial()
        .map(text -> new ScriptExpr.Constant(owner.isFormat3 ? text : PortText.typed(text)));
  }
}
