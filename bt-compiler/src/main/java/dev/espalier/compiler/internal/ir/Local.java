package dev.espalier.compiler.internal.ir;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.model.Symbol;

/**
 * A local variable or parameter. It is assigned once.
 *
 * @param owner tells apart those of one name, which share a variable: none is read after the next
 *     is assigned
 */
public record Local(String name, TypeName type, int owner) implements Symbol {
  /** One with a name of its own. */
  public Local(String name, TypeName type) {
    this(name, type, -1);
  }
}
