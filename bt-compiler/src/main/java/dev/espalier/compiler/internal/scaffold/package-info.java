/** Guesses a robot class from an XML tree. */
package dev.espalier.compiler.internal.scaffold;
