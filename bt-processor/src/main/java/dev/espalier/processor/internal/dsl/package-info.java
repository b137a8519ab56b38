/** Reads a tree from the source of its builder calls, by evaluating them at compile time. */
package dev.espalier.processor.internal.dsl;
