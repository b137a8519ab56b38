/** The syntax of BehaviorTree.CPP's scripts. */
package dev.espalier.processor.front.xml.script;
