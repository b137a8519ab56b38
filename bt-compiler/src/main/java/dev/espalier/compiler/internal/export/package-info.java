/** Writes a tree as BehaviorTree.CPP's XML, with the TreeNodesModel that Groot2 needs. */
package dev.espalier.compiler.internal.export;
