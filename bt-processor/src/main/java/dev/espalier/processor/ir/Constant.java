package dev.espalier.processor.ir;

import dev.espalier.processor.model.Symbol;

/** A named mask for one word of state. */
public record Constant(String name, int word, int value) implements Symbol {}
