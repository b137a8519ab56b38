/** A tree as the front ends describe it, free of compiler types. */
package dev.espalier.compiler.internal.model;
