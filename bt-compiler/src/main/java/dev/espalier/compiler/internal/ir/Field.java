package dev.espalier.compiler.internal.ir;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Symbol;
import org.jspecify.annotations.Nullable;

/**
 * A field of the generated class.
 *
 * @param isFinal whether it keeps the value of its initializer
 */
public record Field(String name, TypeName type, @Nullable Expr initializer, boolean isFinal)
    implements Symbol {}
