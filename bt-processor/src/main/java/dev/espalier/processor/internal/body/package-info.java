/** Reads annotated methods: their signatures, and what their bodies can return. */
package dev.espalier.processor.internal.body;
