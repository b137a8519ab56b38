/** Reads BehaviorTree.CPP's files, and expands their subtrees. */
package dev.espalier.compiler.internal.xml;
