package dev.espalier.compiler.internal.ir;

import dev.espalier.compiler.internal.model.Symbol;

/** A named number: a mask for a word of state, or a case of a switch. */
public record Constant(String name, int value) implements Symbol {}
