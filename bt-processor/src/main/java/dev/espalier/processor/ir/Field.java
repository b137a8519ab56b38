package dev.espalier.processor.ir;

import com.palantir.javapoet.TypeName;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Symbol;
import org.jspecify.annotations.Nullable;

/**
 * A field of the generated class.
 *
 * @param isFinal whether it keeps the value of its initializer
 */
public record Field(String name, TypeName type, @Nullable Expr initializer, boolean isFinal)
    implements Symbol {}
