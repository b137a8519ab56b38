/**
 * The front end for BehaviorTree.CPP's XML: it finds the files, and leads them through its stages.
 */
package dev.espalier.processor.front.xml;
