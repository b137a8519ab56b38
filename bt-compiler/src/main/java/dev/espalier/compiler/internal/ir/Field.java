package dev.espalier.compiler.internal.ir;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.model.Expr;
import org.jspecify.annotations.Nullable;

/**
 * A piece of state that is a Java value, in a field of the generated class.
 *
 * @param isFinal whether it keeps the value of its initializer
 */
public record Field(
    String name,
    int owner,
    String role,
    TypeName type,
    Lifetime lifetime,
    @Nullable Expr initializer,
    boolean isFinal)
    implements Piece {
  /** One that belongs to the whole tree, and is final if it has an initializer. */
  public Field(String name, TypeName type, @Nullable Expr initializer) {
    this(name, NO_OWNER, name, type, Lifetime.KEPT, initializer, initializer != null);
  }

  @Override
  public String typeText() {
    return type.toString();
  }
}
