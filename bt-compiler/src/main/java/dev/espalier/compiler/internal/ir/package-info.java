/** Structured tick code: blocks, tests, state and calls, with no trace of the kinds of node. */
package dev.espalier.compiler.internal.ir;
