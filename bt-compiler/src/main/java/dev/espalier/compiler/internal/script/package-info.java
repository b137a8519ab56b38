/** The syntax of BehaviorTree.CPP's scripts. */
package dev.espalier.compiler.internal.script;
