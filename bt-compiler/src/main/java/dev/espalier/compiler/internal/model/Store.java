package dev.espalier.compiler.internal.model;

import com.palantir.javapoet.TypeName;
import org.jspecify.annotations.Nullable;

/**
 * A field that a tree from XML needs: a key, a converted literal or a node's state.
 *
 * @param mirror for a key whose value lives in a field of the robot, that field
 * @param accessors for a key that the application can reach
 */
public record Store(
    String name,
    TypeName type,
    Expr initializer,
    OnReset onReset,
    @Nullable Mirror mirror,
    @Nullable Accessors accessors)
    implements Symbol {
  /** What a reset does to the field. */
  public enum OnReset {
    /** Nothing: it cannot change, or it belongs to the application. */
    KEEP,
    /** It is a key, which gets its first value back, or none. */
    CLEAR,
    /** It holds an object that the user's code may have changed, so that is made again. */
    REMAKE
  }

  /**
   * A field of the robot, as a key sees it.
   *
   * @param valueType what the key's methods take and give
   */
  public record Mirror(Expr field, TypeName fieldType, TypeName valueType, boolean isFinal) {}

  /** The methods {@code getStem}, {@code setStem} and {@code hasStem}. */
  public record Accessors(String stem, TypeName valueType) {}
}
