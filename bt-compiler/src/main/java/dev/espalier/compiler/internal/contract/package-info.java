/** Proves the contracts of a tree from its structure, and explains those that it cannot. */
package dev.espalier.compiler.internal.contract;
