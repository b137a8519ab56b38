/** Reads BehaviorTree.CPP's files into outlines. Nothing here needs a compiler. */
package dev.espalier.compiler.internal.xml;
