/** Turns a tree into tick code. The meaning of each kind of node is written here, once. */
package dev.espalier.compiler.internal.lower;
