package dev.espalier.processor.ir;

import com.palantir.javapoet.TypeName;
import dev.espalier.processor.model.Symbol;

/** A local variable or parameter. It is assigned once. */
public record Local(String name, TypeName type) implements Symbol {}
