/** Finds the faults of a tree, and what its worst tick costs. */
package dev.espalier.compiler.internal.check;
