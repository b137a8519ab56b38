/** Writes tick code as Java 8 source. It never rejects a tree. */
package dev.espalier.compiler.internal.emit;
