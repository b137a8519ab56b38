/** The stored form of a tree, which docs/architecture.md describes. */
package dev.espalier.compiler.internal.store;
