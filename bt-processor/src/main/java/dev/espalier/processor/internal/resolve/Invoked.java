package dev.espalier.processor.internal.resolve;

import com.sun.source.tree.Tree;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * A resolved call.
 *
 * @param receiver for a static method, its class
 * @param parameters their types, as the receiver's type arguments make them
 * @param at its syntax, unless XML asks for it
 */
public record Invoked(
    ExecutableElement method,
    Typed receiver,
    List<Typed> arguments,
    List<TypeMirror> parameters,
    Typed result,
    @Nullable Tree at) {

  public String name() {
    return Mirrors.nameOf(method);
  }

  public boolean isStatic() {
    return Mirrors.isStatic(method);
  }
}
