/**
 * Finds source and resolves the names in it, by hand: asking javac to attribute a method body while
 * generated classes are missing can crash it, and other compilers cannot be asked at all.
 */
package dev.espalier.processor.internal.resolve;
