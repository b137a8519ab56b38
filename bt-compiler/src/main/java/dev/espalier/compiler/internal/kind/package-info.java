/**
 * The kinds of node, by family. Each has its description, its outcomes, its summary and its
 * lowering here, and its row in docs/nodes.md. The summary and the lowering are two formulations on
 * purpose, so that tests can hold one against the other.
 */
package dev.espalier.compiler.internal.kind;
