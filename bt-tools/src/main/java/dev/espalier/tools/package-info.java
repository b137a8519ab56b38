/** The command line: one class for each command. */
package dev.espalier.tools;
